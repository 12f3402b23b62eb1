// Installs the worker, shows how its start is going, and then asks for this address again.
// Written for browsers that are too old for the rest, so that they can be told so.
/* eslint no-var: "off" */
(function () {
  var TOO_OLD =
    "This browser is too old for Bunco Night. It needs Safari on iOS 16.4, Chrome 112 or Firefox 147, or later. " +
    "A private window or Lockdown Mode can also be the cause.";
  var NOT_SECURE = "Bunco Night needs an address that starts with https://.";
  var NO_ROOM = "This device's storage is too full for Bunco Night. Free some space, then try again.";
  var NO_DOWNLOAD = "The download did not finish. The first visit needs the internet.";
  // Where on the bar each stage begins and ends.
  var STAGES = { downloading: [0, 0.7], starting: [0.7, 0.7], opening: [0.85, 0.85] };
  var SECONDS_BETWEEN_CALLS = 3;
  var bar = document.querySelector("progress");
  var status = document.getElementById("status");
  var isInstalled = false;
  var calls;

  function fail(text) {
    if (bar.hidden) return;
    clearInterval(calls);
    bar.hidden = true;
    status.textContent = text;
    document.getElementById("again").hidden = false;
  }

  function explain(news) {
    if (news.failure === "CompileError") return TOO_OLD;
    if (news.failure === "QuotaExceededError") return NO_ROOM;
    return news.stage === "downloading" ? NO_DOWNLOAD : news.text + " Your parties have not been changed.";
  }

  function show(event) {
    var news = event.data;
    // That is a newer build, arriving for next time.
    if (news.stage === "downloading" && isInstalled) return;
    if (news.failure) return fail(explain(news));
    if (news.stage === "ready") {
      event.target.close();
      return location.reload();
    }
    var span = STAGES[news.stage];
    bar.value = span[0] + (span[1] - span[0]) * Math.min(news.done, 1);
    if (!bar.hidden && status.textContent !== news.text) status.textContent = news.text;
  }

  function start(registration) {
    var call = function () {
      registration.active.postMessage("start");
    };
    isInstalled = true;
    // Again and again, in case the browser ends the worker meanwhile.
    calls = setInterval(call, SECONDS_BETWEEN_CALLS * 1000);
    call();
  }

  // A worker that cannot be parsed, and one that is not allowed, look the same from here.
  function couldNotRegister() {
    if (!isInstalled) fail(navigator.onLine ? TOO_OLD : NO_DOWNLOAD);
  }

  document.getElementById("again").onclick = function () {
    location.reload();
    return false;
  };
  if (window.isSecureContext === false) return fail(NOT_SECURE);
  if (!(navigator.serviceWorker && window.DecompressionStream && window.WebAssembly && WebAssembly.Tag)) {
    return fail(TOO_OLD);
  }
  status.textContent = "Starting Bunco Night…";
  new BroadcastChannel(new URL(".", document.baseURI).href).onmessage = show;
  navigator.serviceWorker.getRegistration().then(function (found) {
    if (found && found.active && found.scope === new URL(".", document.baseURI).href) return start(found);
    return navigator.serviceWorker.register("worker.js", { type: "module" }).then(startOnceActive, couldNotRegister);
  });

  // Not `ready`, which the worker of a folder above this one would also satisfy.
  function startOnceActive(registration) {
    var worker = registration.installing || registration.waiting || registration.active;
    worker.onstatechange = function () {
      if (worker.state === "activated") start(registration);
      // The worker's own account of the cause may be a moment behind.
      if (worker.state === "redundant") setTimeout(fail, 1000, NO_DOWNLOAD);
    };
    worker.onstatechange();
  }
})();
