// A form whose values live in the address, so that they can be linked and Back undoes a change.
/* global byId, writeAddress */
/* exported Filters */

class Filters {
  /** @type {string | null} The filters that the page shows. */
  shown = null;
  /** @type {EventTarget | null} The box that is being typed in. All of that typing is one step of Back. */
  typing = null;

  /**
   * @param {HTMLFormElement} form
   * @param {string} path The page's address without filters.
   * @param {(query: URLSearchParams) => void} draw
   */
  constructor(form, path, draw) {
    this.form = form;
    this.path = path;
    this.draw = draw;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("reset", () => this.change(new URLSearchParams(), null));
    form.addEventListener("change", () => (this.typing = null));
    form.addEventListener("input", ({ target }) => {
      const query = new URLSearchParams();
      for (const [name, value] of new FormData(form)) if (value) query.append(name, String(value));
      this.change(query, target);
    });
  }

  /** @returns {string} */
  address() {
    return this.shown ? `${this.path}?${this.shown}` : this.path;
  }

  /** @type {(query: URLSearchParams) => void} */
  apply(query) {
    if (String(query) === this.shown) return;
    this.shown = String(query);
    this.draw(query);
  }

  /**
   * Follows the form.
   * @type {(query: URLSearchParams, control: EventTarget | null) => void}
   */
  change(query, control) {
    this.apply(query);
    writeAddress(this.address(), control && control === this.typing ? "replace" : "push");
    this.typing = control;
    byId("trouble").hidden = true;
  }

  /**
   * Follows the address, and returns what is wrong with it, if anything.
   * @type {(query: URLSearchParams) => string}
   */
  show(query) {
    this.typing = null;
    for (const control of /** @type {HTMLInputElement[]} */ ([...this.form.elements])) {
      if (control.type === "checkbox") control.checked = query.getAll(control.name).includes(control.value);
      else if (control.name) control.value = query.get(control.name) ?? "";
    }
    // A filter counts if the form can show it, so that none works unseen.
    const held = new FormData(this.form);
    const understood = new URLSearchParams();
    const others = [];
    for (const [name, value] of query) {
      if (held.getAll(name).includes(value)) understood.append(name, value);
      else if (value || !held.has(name)) others.push(`“${name}=${value}”`);
    }
    this.apply(understood);
    return others.length ? `This atlas has no filter ${others.join(" or ")}. The rest are applied.` : "";
  }
}
