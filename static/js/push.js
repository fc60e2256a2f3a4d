// The Notices page: whether this browser can have push, and turning it on.
const section = document.getElementById("push");
const form = section.querySelector("form");

function show(...states) {
  for (const part of section.querySelectorAll("[data-when]")) {
    part.hidden = !states.includes(part.dataset.when);
  }
}

function bytesOf(base64url) {
  const text = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(text, (letter) => letter.charCodeAt(0));
}

async function subscribe() {
  await navigator.serviceWorker.register("/notices.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const answer = await fetch("notices/key", { method: "POST", body: new FormData(form) });
  const applicationServerKey = bytesOf((await answer.json()).key);
  // The other seats of this browser share its subscription, so it is replaced only if it cannot work.
  const earlier = await pushManager.getSubscription();
  const isOurs = String(new Uint8Array(earlier?.options.applicationServerKey)) === String(applicationServerKey);
  if (earlier && (!isOurs || document.querySelector("[data-channel=push] .bad"))) await earlier.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  const forRenewing = JSON.stringify({ ...subscription.toJSON(), serverKey: [...applicationServerKey] });
  await (await caches.open("push")).put("/subscription", new Response(forRenewing));
  return subscription;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  // Safari asks only in the very tap, before anything has been awaited.
  if ((await Notification.requestPermission()) !== "granted") {
    show("possible", "denied");
    return;
  }
  try {
    const { endpoint, keys } = (await subscribe()).toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) {
      form.elements[name].value = value;
    }
    form.submit();
  } catch {
    show("possible", "failed");
  }
});

if (!isSecureContext) {
  show("insecure");
} else if ("serviceWorker" in navigator && "PushManager" in window) {
  show("possible");
} else {
  show("unsupported");
  document.getElementById("iphone").open = true;
}

document.getElementById("zone").value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;

// Telegram is linked in another app. Coming back from it, the page must show that.
document.getElementById("link-telegram")?.addEventListener("click", () => {
  document.addEventListener("visibilitychange", () => document.hidden || location.assign(location.pathname));
});
