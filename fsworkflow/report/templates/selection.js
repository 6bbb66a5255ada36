// The slider shows the list of columns at each size.
{
  const slider = document.getElementById("size");
  const names = [...document.getElementById("list").children];
  const show = () => {
    const size = slider.valueAsNumber;
    const share = size ? Number(names[size - 1].dataset.share) : 0;
    names.forEach((name, place) => (name.hidden = place >= size));
    document.getElementById("point").setAttribute("d", `M${size} ${1 - share}h0.0001`);
    document.getElementById("kept-share").textContent =
      `${size} ${size === 1 ? "column keeps" : "columns keep"} ${Math.round(100 * share)}% of the shared information`;
  };
  slider.addEventListener("input", show);
  show();
}
