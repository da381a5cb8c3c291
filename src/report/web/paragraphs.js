import { h } from "./dom.js";
import { oneLine } from "./wording.js";

// A text whose offsets count code points, as the JSON's do.
export class Passage {
  constructor(text, paragraphs = []) {
    this.characters = [...text];
    this.paragraphs = paragraphs;
  }

  slice(start, end) {
    return this.characters.slice(start, end).join("");
  }

  // Its paragraphs between two offsets. Each mark, in order, wraps its stretch of them.
  nodes(from, to = Infinity, marks = []) {
    const opened = new Set();
    return this.paragraphs.map(([first, last]) => {
      const [start, end] = [Math.max(first, from), Math.min(last, to)];
      if (start >= end || oneLine(this.slice(start, end)) === "") return null;
      const parts = [];
      let done = start;
      for (const mark of marks.filter((own) => own.start < end && own.end > start)) {
        parts.push(this.slice(done, Math.max(mark.start, done)));
        done = Math.min(mark.end, end);
        parts.push(mark.wrap(oneLine(this.slice(Math.max(mark.start, start), done)), opened.has(mark)));
        opened.add(mark);
      }
      return [h("p", {}, parts.length > 0 ? [parts, this.slice(done, end)] : oneLine(this.slice(start, end))), "\n"];
    });
  }
}
