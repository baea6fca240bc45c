import { useEffect } from "preact/hooks";
import { failure } from "../engine/client.ts";
import { layout } from "../state/layout.ts";
import { ready } from "../state/store.ts";
import { Floating } from "./controls/Floating.tsx";
import { Tooltip } from "./controls/Tooltip.tsx";
import { Instructions } from "./files/Instructions.tsx";
import { Header } from "./Header.tsx";
import { Homework } from "./homework/Homework.tsx";
import { ImageProgress } from "./images/ImageProgress.tsx";
import { fetchViewsAhead } from "./lazy.tsx";
import { LessonPanel } from "./lessons/LessonPanel.tsx";
import { Failure, Notices } from "./Notices.tsx";
import { Results } from "./results/Results.tsx";
import { MainSliders } from "./settings/MainSliders.tsx";
import { SettingsPanel } from "./settings/SettingsPanel.tsx";
import { FloatingPicture } from "./stage/FloatingPicture.tsx";
import { Stage } from "./stage/Stage.tsx";
import { Tabs } from "./Tabs.tsx";
import "./controls/controls.css";

function Lab() {
  useEffect(fetchViewsAhead, []);
  return (
    <main class={`lab ${layout.value}`}>
      <div class="rail">
        <div class="guide">
          <Instructions />
          <Homework />
          <LessonPanel />
        </div>
        <MainSliders />
        <SettingsPanel />
      </div>
      <Stage />
      <div class="side">
        <Tabs />
        <Results />
      </div>
      {layout.value === "phone" && <FloatingPicture />}
    </main>
  );
}

export function App() {
  const isUp = ready.value && !failure.value;
  return (
    <>
      <Header isUp={isUp} />
      {isUp ? (
        <Lab />
      ) : (
        <main class="curtain">{failure.value ? <Failure /> : <p class="note">Loading…</p>}</main>
      )}
      <Notices />
      <ImageProgress />
      <Floating>
        <Tooltip />
      </Floating>
    </>
  );
}
