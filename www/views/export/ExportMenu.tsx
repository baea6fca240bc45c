import { exportAs, FORMATS, type Format } from "../../state/exports.ts";
import { fetchCode } from "../../state/fetch-code.ts";
import { Menu, MenuItem } from "../controls/Menu.tsx";

const PICTURE: Format = {
  label: "Picture (PNG)",
  detail: "With its settings and scores as a caption",
  ending: ".png",
  type: "image/png",
  make: async (saved) => (await fetchCode(() => import("./figure.ts"))).figure(saved),
};

export function ExportMenu() {
  return (
    <Menu label="Export" about="Take the network, the picture or the numbers to another program.">
      {[PICTURE, ...FORMATS].map((format) => (
        <MenuItem key={format.label} detail={format.detail} onClick={() => exportAs(format)}>
          {format.label}
        </MenuItem>
      ))}
    </Menu>
  );
}
