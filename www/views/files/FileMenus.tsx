import { fileDialog } from "../../state/dialogs.ts";
import { saveFile } from "../../state/exports.ts";
import { Button } from "../controls/Button.tsx";
import { ExportMenu } from "../export/ExportMenu.tsx";
import { lazy } from "../lazy.tsx";

const OpenDialog = lazy(async () => (await import("./OpenDialog.tsx")).OpenDialog);
const ShareDialog = lazy(async () => (await import("./ShareDialog.tsx")).ShareDialog);

export function FileMenus() {
  const show = (which: typeof fileDialog.value) => () => {
    fileDialog.value = which;
  };
  return (
    <>
      <Button look="quiet" about="Open a saved file, a table, a link or a preset." onClick={show("open")}>
        Open
      </Button>
      <Button
        look="quiet"
        about="Download this experiment as a file, to continue it later."
        onClick={saveFile}
      >
        Save
      </Button>
      <ExportMenu />
      <Button
        look="quiet"
        about="Make a link to this experiment, or an exercise for a class."
        onClick={show("share")}
      >
        Share
      </Button>
      {fileDialog.value === "open" && <OpenDialog onClose={show(null)} />}
      {fileDialog.value === "share" && <ShareDialog onClose={show(null)} />}
    </>
  );
}
