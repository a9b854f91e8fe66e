export function Failure({ text }: { text: string | null }) {
  return (
    text && (
      <p className="failure" role="alert">
        {text}
      </p>
    )
  );
}
