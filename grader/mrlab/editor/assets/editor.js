// Every page loads this. Only one that has an editor loads more.
async function mountAll() {
  for (const host of document.querySelectorAll(".mrlab-editor[data-lab]")) {
    const { mount } = await import("./workbench.js");
    if (!host.shadowRoot) mount(host);
  }
}

// Material's instant navigation swaps pages without loading scripts again.
if (window.document$) window.document$.subscribe(mountAll);
else mountAll();
