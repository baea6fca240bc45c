import { SettingSlider } from "./SettingSlider.tsx";

export function Penalties() {
  return (
    <>
      <SettingSlider
        path="l2"
        label="L2 penalty"
        about="Pulls all weights toward 0, which smooths the boundary."
        least={1e-5}
      />
      <SettingSlider
        path="l1"
        label="L1 penalty"
        about="Pushes the least useful weights to exactly 0."
        least={1e-5}
      />
    </>
  );
}
