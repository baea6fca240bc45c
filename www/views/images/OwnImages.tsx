import { ownImages } from "../../state/images.ts";
import { DrawnClasses } from "./DrawnClasses.tsx";
import { PictureFolder } from "./PictureFolder.tsx";
import "./own-images.css";

function close(): void {
  ownImages.value = null;
}

export function OwnImages() {
  const source = ownImages.value;
  if (source === "drawing") return <DrawnClasses onClose={close} />;
  return source && <PictureFolder key={source} files={source} onClose={close} />;
}
