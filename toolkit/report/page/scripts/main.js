// Joins the parts: each choice changes `view`, and the page is drawn from that.

function drawPage(printing = false) {
  const matching = matchingRules();
  drawFilters();
  drawCards();
  drawItem();
  drawBestSellers();
  drawScatter(matching);
  drawAvoided();
  drawGroups();
  drawTable(matching, printing);
  drawDetail(printing);
}

function followAddress() {
  readAddress();
  drawPage();
}

startFinder();
startFilters();
startTable();
startDetail();
drawLegend();
addEventListener("popstate", followAddress);
addEventListener("beforeprint", () => drawPage(true));
addEventListener("afterprint", () => drawPage());
document.body.classList.add("running");
followAddress();
