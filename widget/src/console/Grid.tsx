import type { ReactNode } from "react";

/** A table of records, whose rows the caller draws. */
export function Grid({
  label,
  columns,
  children,
}: {
  label: string;
  columns: string[];
  children: ReactNode;
}) {
  return (
    // biome-ignore lint/a11y: a wide table scrolls, so the keyboard must reach it
    <div className="scroller" role="group" aria-label={label} tabIndex={0}>
      <table className="grid" aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {column || <span className="unseen">Actions</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
