import { ChevronLeft, ChevronRight } from "lucide-react";
import { Button } from "../../look/Button";

interface Props<T> {
  /** Where each page after the first began. */
  trail: T[];
  next: T | undefined;
  oldestFirst?: boolean;
  onMove(trail: T[]): void;
}

export function Pager<T>({ trail, next, oldestFirst, onMove }: Props<T>) {
  if (!trail.length && next === undefined) return null;
  return (
    <div className="tools">
      {trail.length > 0 && (
        <Button look="quiet" icon={ChevronLeft} onClick={() => onMove(trail.slice(0, -1))}>
          {oldestFirst ? "Older" : "Newer"}
        </Button>
      )}
      {next !== undefined && (
        <Button look="quiet" icon={ChevronRight} onClick={() => onMove([...trail, next])}>
          {oldestFirst ? "Newer" : "Older"}
        </Button>
      )}
    </div>
  );
}
