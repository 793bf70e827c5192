// Steps through the frames that app/ui/lesson/web_page.cpp wrote. Words go in as text, and never as markup.

/**
 * @typedef {[string, string][]} Sections
 * @typedef {{caption: string, counts: number[], picture: number[]}} Step
 * @typedef {{name: string, summary: string, counters: string[], steps: Step[]}} Side
 * @typedef {{steps: number[], key: string, page: Sections, question: string, answer: string, seconds: number,
 *   chart?: string}} Frame
 * @typedef {{title: string, summary: string, width: number, height: number, stacked: boolean, origins: string,
 *   legend: {label: string, picture: number[]}[], sides: Side[], frames: Frame[]}} Chapter
 * @typedef {{title: string, dark: boolean, colours: Record<string, string>, glossary: Sections,
 *   chapters: Chapter[], groups: string[]}} Lesson
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const chapters = /** @type {HTMLSelectElement} */ (byId("chapter"));
const speeds = /** @type {HTMLSelectElement} */ (byId("speed"));
const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
const glossary = /** @type {HTMLDialogElement} */ (byId("glossary"));

/** @type {Lesson} */
let lesson;
/** @type {Chapter} */
let chapter;
let place = 0;
let timer = 0;

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {number[]} picture
 * @param {number} width
 * @param {number} height
 */
function draw(picture, width, height) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", `-2 -2 ${width + 4} ${height + 4}`);
  svg.setAttribute("aria-hidden", "true");
  svg.innerHTML = picture.map((group) => lesson.groups[group]).join("");
  return svg;
}

/** @param {Sections} sections */
function listOf(sections) {
  const items = sections.flatMap(([heading, text]) => [...(heading ? [make("dt", "", heading)] : []), make("dd", "", text)]);
  return make("dl", "", ...items);
}

/**
 * @param {Side} side
 * @param {Step} step
 */
function cardOf(side, step) {
  const counts = side.counters.map((label, index) =>
    make("span", "count muted", make("b", "", step.counts[index].toLocaleString("en")), ` ${label}`));
  const svg = draw(step.picture, chapter.width, chapter.height);
  svg.style.minWidth = `${Math.min(0.55 * chapter.width, chapter.width > 700 ? 800 : 330)}px`; // else it scrolls
  return make("div", "card", make("div", "title", make("b", "", side.name), make("span", "muted", side.summary), ...counts),
    make("div", "board", svg), make("p", "caption", step.caption));
}

/** @param {Frame} frame */
function showSides(frame) {
  const boards = () => [...byId("sides").querySelectorAll(".board")];
  const scrolled = boards().map((board) => board.scrollLeft);
  byId("sides").replaceChildren(...chapter.sides.map((side, index) => cardOf(side, side.steps[frame.steps[index]])));
  boards().forEach((board, index) => board.scrollTo(scrolled[index] || 0, 0));
}

/** @param {number} next */
function show(next) {
  const wasPage = !byId("page").hidden;
  place = Math.max(0, Math.min(next, chapter.frames.length - 1));
  const frame = chapter.frames[place];
  const isPage = frame.page.length > 0;
  scrubber.value = String(place);
  byId("heading").textContent = frame.key || chapter.title;
  byId("heading").className = frame.key && !isPage ? "key" : "";
  byId("page").hidden = !isPage;
  byId("scene").hidden = isPage;
  byId("question").hidden = !frame.question;
  byId("ask").textContent = frame.question;
  byId("answer").textContent = frame.answer || "Make your prediction. The next step shows the answer.";
  byId("page").replaceChildren(listOf(frame.page));
  if (frame.chart) {
    byId("page").append(make("div", "board", Object.assign(new Image(), { src: frame.chart, alt: frame.key })));
  }
  if (!isPage) {
    showSides(frame);
  }
  if (isPage || wasPage) {
    byId("stage").scrollTo(0, 0);
  }
}

function pause() {
  clearTimeout(timer);
  timer = 0;
  byId("play").textContent = "Play";
}

/** @param {number} next */
function goTo(next) {
  pause();
  show(next);
}

// It waits for the answer to a question.
function play() {
  goTo(place + 1);
  const frame = chapter.frames[place];
  if (place < chapter.frames.length - 1 && (!frame.question || frame.answer)) {
    const speed = Number(speeds.value);
    timer = window.setTimeout(play, 1000 * (speed ? 1 / speed : frame.seconds));
    byId("play").textContent = "Pause";
  }
}

/**
 * @param {number} index
 * @param {number} frame
 */
function openChapter(index, frame) {
  chapters.selectedIndex = index;
  chapter = lesson.chapters[index];
  scrubber.max = String(chapter.frames.length - 1);
  byId("summary").textContent = chapter.summary;
  byId("sides").className = chapter.stacked ? "stacked" : "";
  byId("legend").replaceChildren(...chapter.legend.map(({ label, picture }) => make("span", "", draw(picture, 16, 16), label)),
    make("span", "", chapter.origins));
  goTo(frame);
}

/** @param {number} direction */
function goToKey(direction) {
  let next = place + direction;
  while (chapter.frames[next] && !chapter.frames[next].key) {
    next += direction;
  }
  if (chapter.frames[next]) {
    goTo(next);
  } else if (lesson.chapters[chapters.selectedIndex + direction]) {
    openChapter(chapters.selectedIndex + direction, direction > 0 ? 0 : Infinity);
  }
}

/** @type {[button: string, keys: string[], action: () => void][]} */
const controls = [
  ["previous-key", ["PageUp"], () => goToKey(-1)],
  ["next-key", ["PageDown"], () => goToKey(1)],
  ["back", ["ArrowLeft"], () => goTo(place - 1)],
  ["forward", ["ArrowRight"], () => goTo(place + 1)],
  ["play", [" "], () => (timer ? pause() : play())],
  ["open-glossary", ["g", "G"], () => (glossary.open ? glossary.close() : glossary.showModal())],
  ["", ["Home"], () => goTo(0)],
  ["", ["End"], () => goTo(Infinity)],
];

async function start() {
  const packed = Uint8Array.from(atob(String(byId("data").textContent)), (letter) => letter.charCodeAt(0));
  const Inflater = Reflect.get(window, "DecompressionStream");
  lesson = await new Response(new Blob([packed]).stream().pipeThrough(new Inflater("deflate"))).json();

  for (const [button, , action] of controls.filter(([id]) => id)) {
    byId(button).addEventListener("click", action);
  }
  document.addEventListener("keydown", (event) => {
    const control = controls.find(([, keys]) => keys.includes(event.key));
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (control && !hasModifier && (!glossary.open || control[0] === "open-glossary")) {
      event.preventDefault();
      control[2]();
    }
  });
  chapters.addEventListener("change", () => openChapter(chapters.selectedIndex, 0));
  scrubber.addEventListener("input", () => goTo(Number(scrubber.value)));

  document.title = lesson.title;
  document.documentElement.style.colorScheme = lesson.dark ? "dark" : "light";
  for (const [name, colour] of Object.entries(lesson.colours)) {
    document.documentElement.style.setProperty(`--${name}`, colour);
  }
  chapters.append(...lesson.chapters.map(({ title }) => new Option(title)));
  glossary.append(listOf(lesson.glossary));
  openChapter(0, 0);
}

start();

export {};
