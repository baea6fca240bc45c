import { exportAs, FORMATS } from "../../state/exports.ts";
import { hasTabs } from "../../state/layout.ts";
import { Menu, MenuItem } from "../controls/Menu.tsx";
import { PICTURE, RESULTS_PICTURE, TAB_PICTURE } from "./pictures.ts";

export function ExportMenu() {
  const pictures = [PICTURE, ...(hasTabs.value ? [TAB_PICTURE] : []), RESULTS_PICTURE];
  return (
    <Menu label="Export" about="Take the network, the picture or the numbers to another program.">
      {[...pictures, ...FORMATS].map((format) => (
        <MenuItem key={format.label} detail={format.detail} onClick={() => exportAs(format)}>
          {format.label}
        </MenuItem>
      ))}
    </Menu>
  );
}
