// Lights up a part of a view together with the parts that it links to, and scrolls those beside it.
// The links are ordinary ones, so a view also works with scripts turned off.
const targetOf = (link) => document.getElementById(link.hash.slice(1));
const partnersOf = (part) => [...part.querySelectorAll("a.jump")].map(targetOf).filter(Boolean);

function light(parts) {
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  for (const part of parts) part.classList.add("lit");
}

// Scrolls the other side until `partner` is level with `part`, as far as that keeps it in sight.
function bringBeside(part, partner) {
  const pane = partner.closest(".pane");
  const frame = pane.getBoundingClientRect();
  const box = partner.getBoundingClientRect();
  const lowest = Math.min(frame.bottom, window.innerHeight) - box.height - 8;
  const level = Math.max(Math.min(part.getBoundingClientRect().top, lowest), frame.top + 8, 8);
  pane.scrollTop += box.top - level;
}

function follow(link, from) {
  const target = targetOf(link);
  if (from) bringBeside(from, target);
  target.scrollIntoView({ block: from ? "nearest" : "center" });
  target.focus({ preventScroll: true });
  const partners = from ? [from] : partnersOf(target);
  if (!from && partners.length > 0) bringBeside(target, partners[0]);
  light([target, ...partners]);
}

document.addEventListener("click", (event) => {
  if (event.target.closest(".control")) return;
  const link = event.target.closest('a[href^="#"]');
  const part = event.target.closest("[data-part]");
  if (link && targetOf(link)?.matches("[data-part]")) {
    event.preventDefault();
    follow(link, part);
  } else if (part && window.getSelection().isCollapsed) {
    const partners = partnersOf(part);
    if (partners.length > 0) bringBeside(part, partners[0]);
    light([part, ...partners]);
  }
});
