import { type InputError, isInputError } from "../../common/input-error.ts";
import { type CheckedText, checkText } from "../text/check.ts";
import { inFormWords } from "../text/form-words.ts";
import { type FormEdit, type Rewritten, rewrite } from "../text/rewrite.ts";
import { advanced, fresh, redone, type TextHistory, undone } from "./history.ts";

export interface Offer {
  readonly label: string;
  choose(): void;
}

export interface Notice {
  readonly text: string;
  /** Such as a roster's warnings. */
  readonly details?: readonly string[];
  /** A notice with neither details nor a tone fades. A lasting one outlasts the next change too. */
  readonly tone?: "refused" | "lasting";
  readonly action?: Offer;
}

/** Asked before a change that does more than the user said. It can always be cancelled. */
export interface Confirmation {
  readonly title: string;
  readonly details: readonly string[];
  readonly answers: readonly Offer[];
}

interface EditOptions {
  /** What to say afterwards, with an offer of Undo. */
  readonly done?: string;
  readonly details?: readonly string[];
  /** The path of the box that will show a refusal. */
  readonly here?: string;
  readonly onDone?: () => void;
}

const YAML_FIRST = "Put the YAML right first.";

/** The encounter on screen. Its YAML text is the one truth: the form and the answers follow from it. */
export class Store {
  work = fresh("");
  /** Of the last text that could be read. */
  checked: CheckedText | undefined;
  error: InputError | undefined;
  /** The text has been typed in since it was last read. */
  isUnread = false;
  notice: Notice | undefined;
  question: Confirmation | undefined;
  /** Goes up whenever another encounter takes this one's place. */
  openings = 0;
  onChange = (): void => {};
  /** Called whenever `work` is another, but for `load`. */
  onEdit = (): void => {};
  /** How things stood when typing began in a box. All that is typed there is one change to that. */
  private typing: { readonly box: string; readonly work: TextHistory; readonly checked?: CheckedText } | undefined;

  get text(): string {
    return this.work.text;
  }

  /** Whether the form and the figures speak of the text as it stands. */
  get isInStep(): boolean {
    return this.error === undefined && !this.isUnread;
  }

  load({ text, past, future }: TextHistory, notice?: Notice): void {
    this.work = { text, past, future };
    this.checked = undefined;
    this.notice = undefined;
    this.openings++;
    this.settle(this.work, notice);
  }

  /** Makes a change from the form, asks first if it would change more, or gives the reason why it cannot. */
  edit(edit: FormEdit, options: EditOptions = {}): string | undefined {
    this.stopTyping();
    if (this.isUnread) this.read();
    if (this.checked === undefined || this.error) return YAML_FIRST;
    const result = rewrite(this.text, this.checked, edit);
    if (isInputError(result)) return inFormWords(result.problem, this.checked.scenario, options.here);
    this.confirm(result, options);
    return undefined;
  }

  /** Like `edit`, for a button, which has no place beside it for a refusal. */
  act(edit: FormEdit, done?: string, options: EditOptions = {}): void {
    const problem = this.edit(edit, { ...options, done });
    if (problem) this.tell({ text: `Not changed. ${problem}`, tone: "refused" });
  }

  /** Shows what is being typed in a box. With no edit, or a refused one, all is as it was before the first key. */
  preview(box: string, edit: FormEdit | undefined, here?: string): string | undefined {
    if (!this.isInStep) return YAML_FIRST;
    const { work, checked = this.checked as CheckedText } = this.startTyping(box);
    const result = edit && rewrite(work.text, checked, edit);
    if (result === undefined || isInputError(result)) {
      this.update(undefined);
      this.show(work, checked);
      return result && inFormWords(result.problem, checked.scenario, here);
    }
    if (result.consequences.length > 0) this.confirm(result, {});
    else {
      this.update(this.noticeOf(result.notes));
      this.show(advanced(work, result.text), result.checked);
    }
    return undefined;
  }

  /** Takes typed YAML, whatever it holds. `read` follows when the typing pauses. */
  type(text: string): void {
    this.work = advanced(this.startTyping("the YAML").work, text);
    this.isUnread = true;
    this.update(undefined);
    this.onEdit();
    this.onChange();
  }

  /** What is typed next is another step of Undo. */
  stopTyping(): void {
    this.typing = undefined;
  }

  read(): void {
    this.show(this.work);
  }

  /** Puts another text in this one's place, as one step of Undo. */
  replace(text: string, done: string, details?: readonly string[]): void {
    this.settle(advanced(this.work, text), this.noticeOf([done], details));
  }

  undo(): void {
    this.settle(undone(this.work));
  }

  redo(): void {
    this.settle(redone(this.work));
  }

  tell(notice: Notice | undefined): void {
    this.notice = notice;
    this.onChange();
  }

  ask(question: Confirmation | undefined): void {
    this.question = question;
    this.onChange();
  }

  private startTyping(box: string): NonNullable<Store["typing"]> {
    if (this.typing?.box !== box) this.typing = { box, work: this.work, checked: this.checked };
    return this.typing;
  }

  private confirm({ text, checked, consequences, notes }: Rewritten, { done, details, onDone }: EditOptions): void {
    const choose = (): void => {
      this.settle(advanced(this.work, text), this.noticeOf(done ? [done, ...notes] : notes, details), checked);
      onDone?.();
    };
    if (consequences.length === 0) choose();
    else
      this.ask({
        title: "This changes something else too",
        details: consequences,
        answers: [{ label: "Go ahead", choose }],
      });
  }

  private noticeOf(sentences: readonly string[], details?: readonly string[]): Notice | undefined {
    const action = { label: "Undo", choose: () => this.undo() };
    return sentences.length > 0 ? { text: sentences.join(" "), details, action } : undefined;
  }

  /** A change ends what was said of the one before, but the next key must not sweep away news of another tab. */
  private update(notice: Notice | undefined): void {
    if (notice || this.notice?.tone !== "lasting") this.notice = notice;
  }

  private settle(work: TextHistory, notice?: Notice, checked?: CheckedText): void {
    this.stopTyping();
    this.update(notice);
    this.question = undefined;
    this.show(work, checked);
  }

  private show(work: TextHistory, checked = checkText(work.text)): void {
    // Text that is read late may bring a new title, which is saved too.
    const isEdited = work !== this.work || this.isUnread;
    this.work = work;
    this.isUnread = false;
    this.error = isInputError(checked) ? checked : undefined;
    if (!isInputError(checked)) this.checked = checked;
    if (isEdited) this.onEdit();
    this.onChange();
  }
}
