// Random use of the page. All of this runs in the page, so it is one function.

/** Works `count` random controls, and returns any NaN, infinity or failure that showed. */
export async function monkey([seed, count]) {
  let state = seed * 7919;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];
  const fire = (element, type) => element.dispatchEvent(new Event(type, { bubbles: true }));
  const press = (element, key) => element.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const rest = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const visible = (selector) =>
    [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const named = (label) => document.querySelector(`input[type=range][aria-label="${label}"]`);
  const slide = (slider, place) => {
    if (!slider) return;
    slider.value = Number(slider.min) + place * (slider.max - slider.min);
    fire(slider, "input");
  };
  const buttons = (name) =>
    visible("button:not([aria-disabled])").filter((one) => name.test(one.ariaLabel ?? one.textContent));
  const closeDialogs = () => {
    for (const dialog of visible("dialog[open]")) dialog.close();
  };

  async function work(control) {
    if (control.type === "range") {
      for (let moves = 1 + 4 * random(); moves > 0; moves--) {
        // Mostly small, or the run would spend its time in a few giant steps.
        slide(control, random() < 0.1 ? Math.round(random()) : random() ** 1.5);
        await rest(0);
      }
    } else if (control.type === "text") {
      control.value = pick(["0", "1", "3", "0.5", "-1", "64", "1e9", "", "abc"]);
      fire(control, "input");
      press(control, "Enter");
    } else if (control.tagName === "SELECT") {
      control.selectedIndex = Math.floor(random() * control.length);
      fire(control, "change");
    } else if (control.matches("button, input")) control.click();
    else press(control, pick(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "+", "-"]));
  }

  function playAtMax() {
    slide(named("Speed"), 1);
    for (const play of buttons(/^Play$/)) play.click();
  }

  /** Such a run gets stuck, and trials look for the cause. */
  async function trainOneNeuron() {
    slide(named("Hidden size"), 0);
    await rest(100);
    playAtMax();
  }

  /** Buttons that lead to what chance would seldom reach. The random actions go on while the last one works. */
  const ROUTES = [
    [/^More data/, /^(Penguins|Concrete|Titanic)/, /^Start training$/, /^Auto-fit$/],
    [/^Open$/, /^Default spiral/, trainOneNeuron, /^See all trials$/, /: [\d.]+%(, suggested)?$/],
    [/^More data/, /^(Digits|Clothes)$/],
    [/^Open$/, /Step [\d,]+ · /],
  ];
  const reached = [];

  async function follow(route) {
    closeDialogs();
    for (const name of route) {
      if (typeof name === "function") {
        await name();
        continue;
      }
      // Earlier actions may have taken the button away.
      for (let waited = 0; buttons(name).length === 0; waited += 20) {
        if (waited > 3000) return;
        await rest(20);
      }
      pick(buttons(name)).click();
    }
    reached.push(ROUTES.indexOf(route));
  }

  const CONTROLS = ":is(button, input:not([type=file]), select, [tabindex='0'])";
  const faults = [];
  for (let action = 0; action < count; action++) {
    for (const details of document.querySelectorAll("details")) details.open = true;
    if (action % 50 === 30) await follow(ROUTES[Math.floor(action / 50) % ROUTES.length]);
    else if (action % 25 === 0) playAtMax();
    else {
      if (random() < 0.3) closeDialogs();
      const inDialog = visible(`dialog[open] ${CONTROLS}`);
      const onPage = visible(`main ${CONTROLS}, .header-tools button`);
      const slider = random() < 0.2 && named(pick(["Hidden size", "Learning rate"]));
      await work(pick(inDialog) ?? (slider || pick(onPage)));
    }
    await rest(random() < 0.3 ? 40 : 0);
    const texts = [...document.querySelectorAll("main, .toast")].map((part) => part.textContent).join(" ");
    const fault = texts.match(
      /.{0,40}(NaN|Infinity|undefined|Cannot read|is not a function|stopped unexpectedly|engine failed).{0,90}/,
    );
    if (fault) faults.push(`action ${action}: ${fault[0]}`);
    // A lesson hides most controls, so it is left after a few actions.
    if (random() < 0.1) buttons(/^Leave the lesson$/)[0]?.click();
  }
  closeDialogs();
  return { faults, reached };
}
