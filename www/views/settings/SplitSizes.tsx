import { whole } from "../../format.ts";
import { setup } from "../../state/store.ts";

export function SplitSizes() {
  const { train_points, validation_points, test_points } = setup.value;
  return (
    <p class="note">
      {whole(train_points)} for training,{" "}
      {validation_points > 0 && `${whole(validation_points)} for validation, `}
      {whole(test_points)} for testing
    </p>
  );
}
