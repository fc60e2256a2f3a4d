// A cookie, so that the server leaves the pointers out and the page does not jump.
const TEN_YEARS = 10 * 365 * 24 * 3600;

document.getElementById("dismiss-pointers").addEventListener("click", () => {
  document.cookie = `pointers=off; path=/; max-age=${TEN_YEARS}; samesite=lax`;
  document.getElementById("pointers").remove();
});
