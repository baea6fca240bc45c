import { progress } from "../../engine/images/built-in.ts";
import { fixed } from "../../format.ts";
import "./progress.css";

export function ImageProgress() {
  const { arrived, total } = progress.value;
  if (total === 0) return null;
  return (
    <aside class="image-progress note" aria-label="Download">
      <label for="image-progress">Downloading images</label>
      {fixed(arrived / 1e6, 1)} of {fixed(total / 1e6, 1)} MB
      <progress id="image-progress" value={arrived} max={total} />
    </aside>
  );
}
