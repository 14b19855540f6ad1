// No module, and in old syntax, so that it runs where the rest cannot. The site needs more than the page does.
(function () {
  var SIMD = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw=="; // the smallest WebAssembly program that uses it
  function code(letter) {
    return letter.charCodeAt(0);
  }
  // iOS 16.4 has SIMD, and miscalculates with it. Either of these tells 16.5 from it.
  var isPastFaultySimd = window.CSS && (CSS.supports("selector(&)") || CSS.supports("selector(:user-invalid)"));
  var isNewEnough =
    isPastFaultySimd &&
    window.WebAssembly &&
    window.WebAssembly.Exception &&
    WebAssembly.validate(new Uint8Array(atob(SIMD).split("").map(code))) &&
    window.OffscreenCanvas &&
    window.DecompressionStream;
  var canStore = navigator.serviceWorker && navigator.locks && window.caches && window.indexedDB;
  var lines = [
    "This browser is too old. Domino Companion needs iOS 16.5, Chrome 112 or Firefox 121, or later.",
    "Este navegador es muy antiguo. Domino Companion necesita iOS 16.5, Chrome 112 o Firefox 121, o una versión más nueva.",
  ];
  if (isNewEnough && !canStore) {
    lines = [
      "Domino Companion cannot be kept here. Open an address that begins with https in Safari or Chrome itself, and not in a private window.",
      "Domino Companion no se puede guardar aquí. Abre una dirección que empiece por https en Safari o Chrome, y no en una ventana privada.",
    ];
  }
  var message = document.getElementById("too-old");
  message.children[0].textContent = lines[0];
  message.children[1].textContent = lines[1];
  if (!isNewEnough || !canStore) {
    message.hidden = false;
    document.getElementById("page").hidden = true;
  }
})();
