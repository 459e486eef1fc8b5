// The one script of report.html. A chart's marks carry their figures as labels, which this shows at the pointer.
const tooltip = document.createElement("div");
tooltip.id = "tooltip";
tooltip.hidden = true;
document.body.append(tooltip);

function show({ target, clientX, clientY }) {
  const label = target.closest(".role-mark > [aria-label]")?.getAttribute("aria-label");
  tooltip.hidden = !label;
  if (!label) return;
  tooltip.textContent = label.replaceAll(" · ", "\n");
  tooltip.style.left = "0";
  const { width, height } = tooltip.getBoundingClientRect();
  tooltip.style.left = `${Math.max(4, Math.min(clientX + 14, innerWidth - width - 20))}px`;
  tooltip.style.top = `${clientY < height + 16 ? clientY + 18 : clientY - height - 10}px`;
}

document.addEventListener("pointermove", show);
document.addEventListener("pointerdown", show);
document.addEventListener("scroll", () => tooltip.toggleAttribute("hidden", true), true);

// Paper cannot be unfolded. Transcripts run to many pages, so they print only if the reader opened them.
addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details:not([open])")].filter((part) => !part.querySelector(".story"));
  const setOpen = (open) => {
    for (const part of closed) part.open = open;
  };
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
