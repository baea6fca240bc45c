import { LESSONS } from "../../lessons/index.ts";
import { openLesson } from "../../state/lessons.ts";
import { Menu, MenuItem } from "../controls/Menu.tsx";

export function LessonMenu() {
  return (
    <Menu
      label="Lessons"
      about="Short lessons, starting with one neuron. Your own experiment waits until you leave."
    >
      {LESSONS.map(({ slug, title }, at) => (
        <MenuItem key={slug} onClick={() => openLesson(slug, 0)}>
          {at + 1}. {title}
        </MenuItem>
      ))}
    </Menu>
  );
}
