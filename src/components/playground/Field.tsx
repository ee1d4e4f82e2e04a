import { useState, type ReactNode } from 'react';
import { unentered } from './unentered.ts';

interface Props {
  label: string;
  /** For a field in a table, whose label only a screen reader needs. */
  isBare?: boolean;
  value: string | number;
  /** In characters. */
  size?: number;
  placeholder?: string;
  /** The name under which text that is not entered outlives a reload. */
  keptAs?: string;
  /** Returns why an entry is refused, if it is. */
  onEnter: (text: string) => unknown;
}

interface Typed {
  text: string;
  refusal?: string;
}

/** An entry counts only once it is whole: at Enter, or when the reader moves on. */
export function Field(props: Props): ReactNode {
  const { label, isBare, value, size = 6, placeholder, keptAs, onEnter } = props;
  const [typed, setTyped] = useState<Typed | undefined>(() => {
    const text = keptAs && unentered.load(keptAs);
    return text ? { text, refusal: 'This is not in use yet: press Enter in it.' } : undefined;
  });
  function hold(next: Typed | undefined): void {
    setTyped(next);
    if (keptAs) unentered.save(keptAs, next?.text);
  }
  function enter(): void {
    if (!typed) return;
    const refusal = onEnter(typed.text.trim());
    hold(refusal && typeof refusal === 'string' ? { ...typed, refusal } : undefined);
  }
  return (
    <label className="be-entry">
      {!isBare && <span>{label}</span>}
      <input
        size={size}
        placeholder={placeholder}
        aria-label={label}
        aria-invalid={typed?.refusal !== undefined}
        spellCheck={false}
        autoCapitalize="off"
        value={typed?.text ?? value}
        onChange={({ target }) => hold({ text: target.value })}
        onBlur={enter}
        onKeyDown={({ key }) => key === 'Enter' && enter()}
      />
      {typed?.refusal && (
        <small role="alert" className="be-problem">
          {typed.refusal}
        </small>
      )}
    </label>
  );
}

/** One of `count` things, numbered from 0. */
export function Counter({
  label,
  value,
  count,
  onEnter,
}: {
  label: string;
  value: number;
  count: number;
  onEnter: (value: number) => void;
}): ReactNode {
  const refusal = `Type a whole number from 0 to ${count - 1}.`;
  return (
    <Field
      label={`${label} (0–${count - 1})`}
      value={value}
      size={Math.max(3, String(count).length)}
      onEnter={(text) =>
        /^\d+$/.test(text) && Number(text) < count ? onEnter(Number(text)) : refusal
      }
    />
  );
}
