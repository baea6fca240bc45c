// What can be done with the table on show.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { useQuery } from "../../engine/queries.ts";
import { plural } from "../../format.ts";
import { complain } from "../../state/notices.ts";
import { changeColumns, newRows, offerOf } from "../../state/tables.ts";
import { shows } from "../../state/visibility.ts";
import { Button } from "../controls/Button.tsx";
import { Menu, MenuItem } from "../controls/Menu.tsx";
import { tableCredit } from "./credit.ts";
import { TryRow } from "./TryRow.tsx";

export function TableMenu() {
  const isTrying = useSignal(false);
  const setTrying = (trying: boolean) => {
    isTrying.value = trying;
  };
  const picker = useRef<HTMLInputElement>(null);
  const gaps = useQuery("filled_gaps", [], { every: Infinity }).value ?? 0;
  const credit = tableCredit();
  return (
    <>
      <Button
        look="quiet"
        about="Change a row’s values and see what the network predicts for it."
        onClick={() => setTrying(true)}
      >
        Try a row
      </Button>
      <Menu label="Table" about="Choose other columns, or predict a file of new rows.">
        {shows("own_data") && (
          <MenuItem detail="Your network settings stay." onClick={() => changeColumns().catch(complain)}>
            Change target or columns…
          </MenuItem>
        )}
        <MenuItem
          detail="A file with the same columns and no target."
          onClick={() => picker.current?.click()}
        >
          Predict new rows…
        </MenuItem>
        {(gaps > 0 || credit) && (
          <div class="stack note table-facts">
            {gaps > 0 && <p>{plural(gaps, "gap")} filled with the median of the training rows.</p>}
            {credit && <p>Data: {credit}</p>}
          </div>
        )}
      </Menu>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget: input }) => {
          if (input.files?.[0]) newRows.value = offerOf(input.files[0]);
          // The same file may be chosen again.
          input.value = "";
        }}
      />
      {isTrying.value && <TryRow onClose={() => setTrying(false)} />}
    </>
  );
}
