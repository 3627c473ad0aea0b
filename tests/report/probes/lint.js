// `shot` is the PNG that `cartcheck shot` made of the finding's frame.
probe(() => {
  const finding = one(".finding");
  same(one("h1").textContent, "1 error, 0 warnings");
  same(one(".player img", finding).src, `data:image/png;base64,${shot}`);
  same(one(".outline.line", finding).hidden, false);
  slide(one("input", finding), 0);
  same(one(".player code", finding).textContent, "frame 705");
  same(one(".outline.line", finding).hidden, true);
  same(all(".chart .mark").length, 2);
});
