// Shows a pushed notice while Shirma is closed, and opens the page that it names. It keeps no page and no file.
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  event.waitUntil(registration.showNotification(title, { body, tag, renotify: Boolean(tag), data: url }));
});

async function open(address) {
  const wanted = new URL(address || "/", location.origin);
  const pages = await clients.matchAll({ type: "window" });
  const page = pages.find((one) => new URL(one.url).pathname === wanted.pathname);
  if (!page) return clients.openWindow(wanted);
  await page.navigate(wanted);
  return page.focus();
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
