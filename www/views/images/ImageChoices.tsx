import { chooseImages } from "../../state/image-actions.ts";
import { ownImages } from "../../state/images.ts";
import { complain } from "../../state/notices.ts";
import { trainOnIdx } from "../../state/own-images.ts";
import { shows } from "../../state/visibility.ts";
import { Button } from "../controls/Button.tsx";
import { FileButton } from "../controls/FileButton.tsx";
import { BUILT_IN, Credit } from "./credits.tsx";
import { Pixels } from "./Pixels.tsx";
import { SAMPLE_SHAPE, samplesOf } from "./samples.ts";
import "./choices.css";

function BuiltInSet({ name, onChosen }: { name: string; onChosen: () => void }) {
  const { label, about } = BUILT_IN[name];
  const choose = () => {
    onChosen();
    chooseImages(name, label).catch(complain);
  };
  return (
    <button type="button" class="image-set" aria-label={label} aria-description={about} onClick={choose}>
      <span class="samples">
        {samplesOf(name).map((pixels, at) => (
          <Pixels key={at} pixels={pixels} shape={SAMPLE_SHAPE} />
        ))}
      </span>
      <b>{label}</b>
      <span class="note">{about}</span>
    </button>
  );
}

/** The images' section of the dialog of data. */
export function ImageChoices({ onChosen }: { onChosen: () => void }) {
  const open = (source: typeof ownImages.value) => {
    onChosen();
    ownImages.value = source;
  };
  return (
    <section class="stack">
      <h3>Images</h3>
      {shows("dataset") && (
        <div class="image-sets">
          <BuiltInSet name="digits" onChosen={onChosen} />
          <BuiltInSet name="clothes" onChosen={onChosen} />
        </div>
      )}
      <div class="button-row">
        <Button about="Draw a few examples of each class yourself." onClick={() => open("drawing")}>
          Draw classes…
        </Button>
        <FileButton
          folder
          about="Choose a folder that holds one folder of pictures for each class, with up to 10,000 pictures in all. They never leave your browser."
          onFiles={(files) => open(files.map((file) => ({ file, path: file.webkitRelativePath })))}
        >
          Folder of pictures…
        </FileButton>
        <FileButton
          multiple
          about="Choose a file of images and a file of labels in MNIST's format, or two such pairs. They may be gzipped, and have up to 70 MB in all."
          onFiles={(files) => {
            onChosen();
            trainOnIdx(files).catch(complain);
          }}
        >
          IDX files…
        </FileButton>
      </div>
      <p class="note credits">
        <Credit name="digits" />
        <Credit name="clothes" />
      </p>
    </section>
  );
}
