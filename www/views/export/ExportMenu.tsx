import { exportAs, FORMATS } from "../../state/exports.ts";
import { Menu, MenuItem } from "../controls/Menu.tsx";

export function ExportMenu() {
  return (
    <Menu label="Export" about="Take the network, the picture or the numbers to another program.">
      {FORMATS.map((format) => (
        <MenuItem key={format.label} detail={format.detail} onClick={() => exportAs(format)}>
          {format.label}
        </MenuItem>
      ))}
    </Menu>
  );
}
