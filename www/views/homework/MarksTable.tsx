import type { Goal, GoalMark, Row } from "../../../pkg/full/spiral_lab.js";
import type { Marked } from "../../state/marking.ts";
import { Button } from "../controls/Button.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Thumbnail } from "../files/Thumbnail.tsx";
import { untranslated } from "../translation.ts";
import { goalText, scoreTexts } from "./measures.ts";

interface TableProps {
  marked: Marked;
  onOpen(row: Row, part: number): void;
}

/** A check mark or a cross, with `words` for each. */
function Verdict({ isGood, words }: { isGood: boolean; words: [good: string, bad: string] }) {
  return (
    <span class={isGood ? "judgment good" : "judgment bad"} role="img" aria-label={words[isGood ? 0 : 1]}>
      {isGood ? <Icon path="m3 8.5 3.2 3.2L13 4.8" /> : <Icon name="close" />}
    </span>
  );
}

function GoalScores({ goal, mark, isNumberTarget }: { goal: Goal; mark: GoalMark; isNumberTarget: boolean }) {
  if (mark.is_met === null) return <p class="note">Not scored</p>;
  return (
    <div class="judged">
      <Verdict isGood={mark.is_met} words={["Met", "Not met"]} />
      <div>
        {mark.scores && scoreTexts(goal, mark.scores, isNumberTarget).map((text) => <p key={text}>{text}</p>)}
        {mark.remark && <p class="remark">{mark.remark}</p>}
      </div>
    </div>
  );
}

const goalsOf = ({ exercise }: Marked) =>
  exercise.parts.flatMap(({ id, goal }) => (goal ? [{ id, goal }] : []));

function MarkedRow({ marked, row, onOpen }: TableProps & { row: Row }) {
  const goals = goalsOf(marked);
  const firstRun = goals.find((_, at) => row.goals[at].scores);
  const name = <bdi {...untranslated}>{row.name || row.file}</bdi>;
  return (
    <tr>
      <th scope="row">
        {firstRun ? (
          <Button look="link" onClick={() => onOpen(row, firstRun.id)}>
            {name}
          </Button>
        ) : (
          name
        )}
        {row.remarks.length > 0 && (
          <p class="remark">
            <bdi>{row.file}</bdi>: {row.remarks.join(" ")}
          </p>
        )}
      </th>
      <td>{row.points}</td>
      {goals.map(({ id, goal }, at) => (
        <td key={id}>
          <div class="goal-cell">
            {row.goals[at].scores && (
              <button
                type="button"
                aria-label={`Open the run of ${row.name} for goal ${at + 1}`}
                onClick={() => onOpen(row, id)}
              >
                <Thumbnail image={marked.pictures[row.index][at]} />
              </button>
            )}
            <GoalScores goal={goal} mark={row.goals[at]} isNumberTarget={marked.marks.is_number_target} />
          </div>
        </td>
      ))}
      {row.answers.map(({ text, is_right }, at) => (
        <td key={at}>
          <div class="judged">
            {is_right !== null && <Verdict isGood={is_right} words={["Right", "Wrong"]} />}
            <p class="answer-text" dir="auto">
              {text || "–"}
            </p>
          </div>
        </td>
      ))}
    </tr>
  );
}

export function MarksTable({ marked, onOpen }: TableProps) {
  const { rows, possible_points, is_number_target } = marked.marks;
  const goals = goalsOf(marked);
  const questions = marked.exercise.parts.flatMap((part) => part.questions);
  // Files that could not be marked come first, where they are not overlooked.
  const refused = rows.filter((row) => row.points === null);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which must work from the keyboard too.
    <section class="marks" aria-label="Marks" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">Name</th>
            <th scope="col">
              Points<small>of {possible_points}</small>
            </th>
            {goals.map(({ id, goal }, at) => (
              <th key={id} scope="col">
                Goal {at + 1}
                <small>{goalText(goal, is_number_target)}</small>
              </th>
            ))}
            {questions.map(({ id, question, answer }, at) => (
              <th key={id} scope="col" title={question}>
                Question {at + 1}
                <small dir="auto">{question}</small>
                {answer && <small dir="auto">Right answer: {answer}</small>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {refused.map(({ index, file, remarks }) => (
            <tr key={index}>
              <th scope="row">
                <bdi {...untranslated}>{file}</bdi>
              </th>
              <td class="remark" colSpan={1 + goals.length + questions.length}>
                {remarks.join(" ")}
              </td>
            </tr>
          ))}
          {rows.map(
            (row) => row.points !== null && <MarkedRow key={row.index} {...{ marked, row, onOpen }} />,
          )}
        </tbody>
      </table>
    </section>
  );
}
