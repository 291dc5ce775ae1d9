// The sidebar is left of the page in a wide window and below it in a narrow one. Tab meets it in the same order.

export function bindSidebarOrder(): void {
  const sidebar = document.querySelector(".sidebar");
  const main = document.querySelector("main");
  if (!sidebar || !main) return;
  const place = (): void => {
    const isBeside = getComputedStyle(sidebar).position === "sticky";
    const comesFirst = sidebar.nextElementSibling === main;
    if (isBeside && !comesFirst) main.before(sidebar);
    if (!isBeside && comesFirst) main.after(sidebar);
  };
  addEventListener("resize", place);
  place();
}
