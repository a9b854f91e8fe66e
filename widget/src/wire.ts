// Generated from the Python models in core/ by `npm run types`. Do not edit.

export type Card = TableCard | ChartCard | NoticeCard | LinkCard | FilesCard;
export type ClientEvent = Hello | Configure | TypedTurn | Microphone | Played | Interrupt | Video;
export type Emotion = "neutral" | "warm" | "happy" | "concerned" | "apologetic" | "thinking";
export type Gesture = "nod" | "head_shake" | "tilt" | "greeting";
export type ServerEvent =
  | Ready
  | State
  | Transcript
  | ReplyEvent
  | ReplyDelta
  | Speech
  | SpeechClock
  | SpeechEnd
  | Interrupted
  | VideoStatus
  | VideoClock
  | HandOff
  | Error;
export type TurnState = "listening" | "thinking" | "speaking";
export type Viseme =
  "sil" | "PP" | "FF" | "TH" | "DD" | "kk" | "CH" | "SS" | "nn" | "RR" | "aa" | "E" | "ih" | "oh" | "ou";

/** A syllable that the voice brings out. A sentence has a few. */
export interface Accent {
  /** From the start of its word to the middle of its vowel. */
  after_ms: number;
  /** Up to 1. */
  strength: number;
}
/** What the widget may know of a tenant before anyone signs in. */
export interface Appearance {
  avatar: Avatar;
  banker_name: string;
  branding: Branding;
  locale: string;
  name: string;
  sign_in_by_code: boolean;
  single_sign_on: boolean;
}
export interface Avatar {
  /** The bank's own GLB, in place of the preset's. */
  model_url: string | null;
  /** The built-in face, and the default voice. */
  preset: "maya" | "theo";
  /** With `unreal` the face is streamed from a render node while one has a free slot. */
  renderer: "browser" | "unreal";
  /** For that GLB: each ARKit or Oculus shape's name, and what the model calls it. */
  shape_names: {
    [k: string]: string;
  };
}
export interface Branding {
  /** The widget's accent colour. */
  color: string;
  /** Shown in the widget's header. */
  logo_url: string | null;
}
export interface AuditPage {
  entries: AuditRow[];
  more: boolean;
}
export interface AuditRow {
  actor: string | null;
  at: string;
  details: {
    [k: string]: string;
  };
  event: string;
  position: number;
  session_id: string | null;
  staff_name: string | null;
}
export interface Bar {
  label: string;
  previous_text: string | null;
  previous_value: string | null;
  text: string;
  value: string;
}
/** Rows of text as it is shown: accounts, transactions, payments, a profile. */
export interface TableCard {
  columns: Column[];
  rows: string[][];
  title: string;
  type: "table";
}
export interface Column {
  label: string;
  numeric: boolean;
}
/** Amounts in one period, beside those of the period before. */
export interface ChartCard {
  bars: Bar[];
  period: string;
  previous_period: string | null;
  title: string;
  type: "chart";
}
/** Something to keep or act on: a reference number, an insight, contact details. */
export interface NoticeCard {
  text: string;
  title: string;
  tone: "info" | "success" | "warning";
  type: "notice";
}
/** A page of the bank's, where the customer goes on by themselves. */
export interface LinkCard {
  title: string;
  type: "link";
  url: string;
}
/** Downloads, such as statements. */
export interface FilesCard {
  files: File[];
  title: string;
  type: "files";
}
export interface File {
  label: string;
  /** To save it under. */
  name: string;
  /** On the gateway. It opens only with the token of a session in which its customer is signed in. */
  path: string;
}
export interface ChainVerdict {
  detail: string;
  last_hash: string | null;
  valid: boolean;
}
export interface Citation {
  quote: string;
  section: string;
  /** The file's name. */
  source: string;
  title: string;
}
/** The first frame. */
export interface Hello {
  /** False turns the banker's speech off. */
  audio: boolean;
  /** A spoken yes confirms nothing. */
  confirm_by_button: boolean;
  /** The server makes the voice this much louder. */
  gain_db: number;
  greet: boolean;
  listening: "hands_free" | "push_to_talk";
  /** Waits longer before ending a turn, for people who speak slowly or stammer. */
  more_time: boolean;
  speech_rate: number;
  token: string;
  type: "hello";
  /** Each reply's voice waits this long, so that a screen reader can speak first. */
  voice_delay_ms: number;
  /** Where the client's own volume control stands, if it has one and will follow a reply's `voice`. */
  volume: number | null;
}
/** Replaces the preferences. */
export interface Configure {
  /** False turns the banker's speech off. */
  audio: boolean;
  /** A spoken yes confirms nothing. */
  confirm_by_button: boolean;
  /** The server makes the voice this much louder. */
  gain_db: number;
  listening: "hands_free" | "push_to_talk";
  /** Waits longer before ending a turn, for people who speak slowly or stammer. */
  more_time: boolean;
  speech_rate: number;
  type: "configure";
  /** Each reply's voice waits this long, so that a screen reader can speak first. */
  voice_delay_ms: number;
  /** Where the client's own volume control stands, if it has one and will follow a reply's `voice`. */
  volume: number | null;
}
/** A typed turn. */
export interface TypedTurn {
  client_id: string | null;
  text: string;
  type: "text";
}
/** The talk button went down or up, or the microphone was unmuted or muted. */
export interface Microphone {
  open: boolean;
  type: "microphone";
}
/** How much of a reply has come out of the loudspeaker. */
export interface Played {
  ms: number;
  reply_id: string;
  type: "played";
}
/** Stop speaking. */
export interface Interrupt {
  type: "interrupt";
}
/** Asks for an Unreal instance, or lets go of it. `video_status` answers a request. */
export interface Video {
  type: "video";
  wanted: boolean;
}
/** A change that waits for the customer's yes. */
export interface Confirmation {
  /** Label and value, as they are shown. */
  details: {
    [k: string]: string;
  };
  expires_at: string;
  id: string;
  summary: string;
}
export interface ContactRequest {
  closed_at: string | null;
  /** A phone number or an email address, until a day after the request was done. */
  contact: string | null;
  conversation_id: string;
  created_at: string;
  id: string;
  /** Only for the member who has taken the request. */
  identity: Identity | null;
  kind: "call_back" | "written_reply";
  mine: boolean;
  /** The time and the reason, in the customer's words, for as long. */
  note: string | null;
  /** True when it came from the bank's own records, and false when a visitor gave it. */
  on_file: boolean;
  /** Null for a visitor, whoever signed in afterwards. */
  pseudonym: string | null;
  /** Who has taken it, or marked it done. */
  staff_name: string | null;
  /** When a call last went unanswered. */
  tried_at: string | null;
}
/** Who a signed-in customer is, so that the person who serves them can find them at the bank. */
export interface Identity {
  account_number: string;
  /** Empty if the bank gives none. */
  name: string;
}
export interface ConversationDetail {
  customer: string | null;
  /** How many came before these. Send it as `before` to get them. */
  earlier: number;
  hand_offs: PastHandOff[];
  id: string;
  /** At most 1,000. */
  messages: TracedMessage[];
  session_id: string;
  started_at: string;
}
export interface PastHandOff {
  created_at: string;
  outcome: ("handed_back" | "customer_left" | "unanswered" | "nobody_on_duty") | null;
  reason: "asked" | "misses" | "scam";
  staff_name: string | null;
}
export interface TracedMessage {
  commands: TracedCommand[];
  confidence: number | null;
  id: number;
  /** The banker's whole reply, so that a reloaded page can show its cards again. */
  reply: Reply | null;
  role: "user" | "assistant" | "staff";
  spoken: boolean;
  text: string;
  timestamp: string;
  timings_ms: {
    [k: string]: number;
  };
  tool_calls: string[];
}
/** What a turn was taken to mean. It holds none of the customer's words. */
export interface TracedCommand {
  /** Its task, topic or slots. */
  about: string[];
  confidence: number | null;
  /** Whether its source may not give it, or not in that turn. */
  dropped: boolean;
  name: string;
  source: string;
}
export interface Reply {
  /** Each has the `type` table, chart, notice, link or files. */
  cards: (TableCard | ChartCard | NoticeCard | LinkCard | FilesCard)[];
  /** Where the answer stands: each has a `title`, `source`, `section` and `quote`. */
  citations: Citation[];
  /** For a message that was sent with `explain`: what it was taken to mean, and by which interpreter. */
  commands: TracedCommand[] | null;
  /** The change that waits for a yes: its `id`, `summary`, `details` and `expires_at`. */
  confirmation: Confirmation | null;
  /** The session's conversation once this turn is over. When it changes, clear the screen. */
  conversation_id: string | null;
  /** neutral, warm, happy, concerned, apologetic or thinking. */
  emotion: "neutral" | "warm" | "happy" | "concerned" | "apologetic" | "thinking";
  /** What is asked for: "sign_in", "confirmation", "amount" and so on. */
  expects: string | null;
  /** nod, head_shake, tilt or greeting. */
  gesture: ("nod" | "head_shake" | "tilt" | "greeting") | null;
  /** In a transcript: how far the voice had come, if it was stopped. */
  heard_text: string | null;
  /** The stream's events name it as `reply_id`. */
  id: string;
  /** Of the task that this turn belongs to. */
  intent: string;
  /** A change to the voice that was asked for: slower, faster, louder, quieter or more_time. */
  pace: ("slower" | "faster" | "louder" | "quieter" | "more_time") | null;
  /** The customer's words that this answers, as they are stored: secrets masked. Not in a transcript. */
  said: string | null;
  /** Whether the customer is signed in once this turn is over. */
  signed_in: boolean;
  /** Set when a person at the bank wrote this reply. */
  staff_name: string | null;
  /** Things that the customer might say next. */
  suggestions: string[];
  /** As it is shown: "$2,450.75". */
  text: string;
  /** If `pace` changed any: the new `audio`, `more_time`, `speech_rate`, `volume` and `gain_db`. */
  voice: Voice | null;
}
/** The preferences that a customer can also change by asking. */
export interface Voice {
  /** False turns the banker's speech off. */
  audio: boolean;
  /** The server makes the voice this much louder. */
  gain_db: number;
  /** Waits longer before ending a turn, for people who speak slowly or stammer. */
  more_time: boolean;
  speech_rate: number;
  /** Where the client's own volume control stands, if it has one and will follow a reply's `voice`. */
  volume: number | null;
}
export interface ConversationPage {
  conversations: ConversationSummary[];
  more: boolean;
}
export interface ConversationSummary {
  /** A pseudonym. */
  customer: string | null;
  first_words: string;
  handed_off: boolean;
  id: string;
  intents: string[];
  started_at: string;
  turns: number;
}
/** An answer that an admin wrote, which wins over the documents. */
export interface CuratedAnswer {
  author: string;
  id: string;
  /** The wordings of its question. */
  questions: string[];
  text: string;
  updated_at: string;
}
export interface DayFigures {
  conversations: number;
  cost_usd: string;
  day: string;
  gap_median_ms: number | null;
  gap_p95_ms: number | null;
  needed_a_person: number;
}
/** A document as the banker read it. */
export interface DocumentText {
  /** Up to 200, from `start`. */
  passages: ReadPassage[];
  total: number;
  withheld: WithheldLine[];
}
export interface ReadPassage {
  is_row: boolean;
  section: string;
  text: string;
  title: string;
}
export interface WithheldLine {
  /** The line that caused it, up to the end of its marking. Empty where no line did. */
  line: string;
  /** The title and headings that the line stands under, or the property that holds it. */
  place: string;
  reason: string;
}
export interface EarlierConversation {
  first_words: string;
  id: string;
  started_at: string;
}
export interface EarlierConversations {
  /** At most 50, the newest first. */
  conversations: EarlierConversation[];
  /** Whether there are older ones. Send the last one's id as `before` to get them. */
  more: boolean;
}
/** Something was refused or has failed. */
export interface Error {
  code: string;
  message: string;
  type: "error";
}
export interface Figures {
  days: DayFigures[];
  gap_median_ms: number | null;
  intents: IntentCount[];
  tasks: TaskCount[];
}
export interface IntentCount {
  conversations: number;
  intent: string;
}
export interface TaskCount {
  abandoned: number;
  completed: number;
  failed: number;
  task: string;
}
export interface FoundPassage {
  confidence: number;
  section: string;
  source: string;
  text: string;
}
/** Who is answering, and the customer's place while they wait for a person. */
export interface HandOff {
  place: number | null;
  staff_name: string | null;
  status: "waiting" | "with_staff" | "ended";
  type: "hand_off";
}
export interface IceServer {
  credential: string | null;
  urls: string[];
  username: string | null;
}
/** Drop what is buffered. */
export interface Interrupted {
  heard_text: string;
  reply_id: string;
  type: "interrupted";
}
export interface LoadedDocument {
  /** Why text was held back as staff-only. */
  held_back: string[];
  /** Whether an earlier release read it, which may have missed a staff-only marking. */
  is_outdated: boolean;
  loaded_at: string;
  name: string;
  passages: number;
  /** How many of its pages or records customers never get. */
  staff_only: number;
  title: string;
  /** What the file shows and wasn't read, such as a scanned page. */
  unread: string[];
}
/** One line of a transcript, redacted. */
export interface Message {
  /** The banker's whole reply, so that a reloaded page can show its cards again. */
  reply: Reply | null;
  role: "user" | "assistant" | "staff";
  text: string;
  timestamp: string;
}
export interface Messages {
  /** How many came before these. Send it as `before` to get them. */
  earlier: number;
  /** At most 1,000. */
  messages: Message[];
}
export interface NewSession {
  /** Good for nothing but closing the session, so it may be kept until the gateway can be reached. */
  close_token: string;
  expires_at: string;
  session_id: string;
  token: string;
}
/** A signed-in customer's balances, spending and insights. */
export interface Overview {
  cards: (TableCard | ChartCard | NoticeCard | LinkCard | FilesCard)[];
}
/** How the customer wants to talk and listen. */
export interface Preferences {
  /** False turns the banker's speech off. */
  audio: boolean;
  /** A spoken yes confirms nothing. */
  confirm_by_button: boolean;
  /** The server makes the voice this much louder. */
  gain_db: number;
  listening: "hands_free" | "push_to_talk";
  /** Waits longer before ending a turn, for people who speak slowly or stammer. */
  more_time: boolean;
  speech_rate: number;
  /** Each reply's voice waits this long, so that a screen reader can speak first. */
  voice_delay_ms: number;
  /** Where the client's own volume control stands, if it has one and will follow a reply's `voice`. */
  volume: number | null;
}
/** Unanswered questions that mean much the same. */
export interface QuestionGroup {
  last_asked_at: string;
  /** The most asked first. */
  questions: string[];
  times: number;
}
export interface Queue {
  /** Everyone who is on duty. */
  colleagues: string[];
  /** The oldest 200. */
  contact_requests: ContactRequest[];
  contact_requests_due: number;
  hand_offs: QueueEntry[];
  /** The caller's conversations that the customer has just left, or left within the hour unanswered. */
  left: QueueEntry[];
  on_duty: boolean;
  service_requests_due: number;
}
export interface QueueEntry {
  /** Whether they have written since staff last did. */
  awaits_reply: boolean;
  conversation_id: string;
  created_at: string;
  /** Away is a closed page or a lost connection, from which they may come back. */
  customer: "here" | "away" | "left";
  id: string;
  /** Only for the member who has taken the conversation. */
  identity: Identity | null;
  /** The customer's, redacted. */
  last_words: string;
  mine: boolean;
  pseudonym: string | null;
  reason: "asked" | "misses" | "scam";
  signed_in: boolean;
  staff_name: string | null;
  /** The customer's words that best tell what it is about, redacted. */
  topic: string;
  /** How many messages they have sent to a person since then. */
  unanswered: number;
}
/** The answer to `hello`. */
export interface Ready {
  sample_rate: number;
  type: "ready";
}
/** One checked sentence of a generated reply, ahead of the whole. */
export interface ReplyDelta {
  emotion: "neutral" | "warm" | "happy" | "concerned" | "apologetic" | "thinking";
  gesture: ("nod" | "head_shake" | "tilt" | "greeting") | null;
  reply_id: string;
  text: string;
  type: "reply_delta";
}
/** The whole reply. */
export interface ReplyEvent {
  /** Each has the `type` table, chart, notice, link or files. */
  cards: (TableCard | ChartCard | NoticeCard | LinkCard | FilesCard)[];
  /** Where the answer stands: each has a `title`, `source`, `section` and `quote`. */
  citations: Citation[];
  /** For a message that was sent with `explain`: what it was taken to mean, and by which interpreter. */
  commands: TracedCommand[] | null;
  /** The change that waits for a yes: its `id`, `summary`, `details` and `expires_at`. */
  confirmation: Confirmation | null;
  /** The session's conversation once this turn is over. When it changes, clear the screen. */
  conversation_id: string | null;
  /** neutral, warm, happy, concerned, apologetic or thinking. */
  emotion: "neutral" | "warm" | "happy" | "concerned" | "apologetic" | "thinking";
  /** What is asked for: "sign_in", "confirmation", "amount" and so on. */
  expects: string | null;
  /** nod, head_shake, tilt or greeting. */
  gesture: ("nod" | "head_shake" | "tilt" | "greeting") | null;
  /** In a transcript: how far the voice had come, if it was stopped. */
  heard_text: string | null;
  /** The stream's events name it as `reply_id`. */
  id: string;
  /** Of the task that this turn belongs to. */
  intent: string;
  /** A change to the voice that was asked for: slower, faster, louder, quieter or more_time. */
  pace: ("slower" | "faster" | "louder" | "quieter" | "more_time") | null;
  /** The customer's words that this answers, as they are stored: secrets masked. Not in a transcript. */
  said: string | null;
  /** Whether the customer is signed in once this turn is over. */
  signed_in: boolean;
  /** Set when a person at the bank wrote this reply. */
  staff_name: string | null;
  /** Things that the customer might say next. */
  suggestions: string[];
  /** As it is shown: "$2,450.75". */
  text: string;
  type: "reply";
  /** If `pace` changed any: the new `audio`, `more_time`, `speech_rate`, `volume` and `gain_db`. */
  voice: Voice | null;
}
/** Whose turn it is. */
export interface State {
  state: "listening" | "thinking" | "speaking";
  type: "state";
}
/** The customer's words, secrets masked. */
export interface Transcript {
  /** The customer had not finished: these words replace the last final transcript and the reply to it. */
  continues: boolean;
  final: boolean;
  text: string;
  type: "transcript";
}
/** Describes audio that is about to come. A reply has one or more; times run from its first sample. */
export interface Speech {
  emotion: "neutral" | "warm" | "happy" | "concerned" | "apologetic" | "thinking";
  gesture: ("nod" | "head_shake" | "tilt" | "greeting") | null;
  reply_id: string;
  type: "speech";
  visemes: TimedViseme[];
  /** Each may have `accents`, which the voice brings out `after_ms` its start with a `strength` up to 1. */
  words: TimedWord[];
}
export interface TimedViseme {
  end_ms: number;
  start_ms: number;
  viseme:
    "sil" | "PP" | "FF" | "TH" | "DD" | "kk" | "CH" | "SS" | "nn" | "RR" | "aa" | "E" | "ih" | "oh" | "ou";
}
export interface TimedWord {
  accents: Accent[];
  end_ms: number;
  start_ms: number;
  text: string;
}
/** WebRTC only: the sample `ms` into the reply travels with this 48 kHz RTP timestamp. */
export interface SpeechClock {
  ms: number;
  /** False: the audio pauses at `ms` until the next clock. */
  playing: boolean;
  reply_id: string;
  rtp_timestamp: number;
  type: "speech_clock";
}
/** The reply's audio is all sent. */
export interface SpeechEnd {
  reply_id: string;
  type: "speech_end";
}
/** The session has an Unreal instance to connect to, or it got none, or it has lost it. */
export interface VideoStatus {
  ready: boolean;
  type: "video_status";
}
/** The sound `ms` into the reply is leaving the Unreal instance now. */
export interface VideoClock {
  ms: number;
  /** False: the sound stays at `ms` until the next clock. */
  playing: boolean;
  reply_id: string;
  type: "video_clock";
}
/** Where a conversation stands, for a page that has just loaded. */
export interface SessionStatus {
  confirmation: Confirmation | null;
  customer_name: string | null;
  expects: string | null;
  /** While the customer waits for a person, or is with one. */
  hand_off: HandOff | null;
  sign_in_lapses_at: string | null;
  signed_in: boolean;
}
export interface SessionToken {
  expires_at: string;
  token: string;
}
/** A conversation between two turns: all that a client needs after a reload or a lost connection. */
export interface Snapshot {
  conversation_id: string;
  /** Whether the banker has said, in this conversation, that it is an AI. */
  introduced: boolean;
  messages: Message[];
  /** Those of the client's ids that were asked about whose messages have been answered. */
  received: string[];
  status: SessionStatus;
}
export interface StaffProfile {
  bank_name: string;
  banker_name: string;
  color: string;
  name: string;
  role: "agent" | "admin";
  time_zone: string;
}
export interface StaffSignIn {
  expires_at: string;
  profile: StaffProfile;
  token: string;
}
export interface Ticket {
  closed_at: string | null;
  created_at: string;
  details: {
    [k: string]: string;
  };
  name: string;
  /** What staff wrote for the customer on closing it. */
  note: string | null;
  /** "R-" and seven digits. */
  reference: string;
  status: "open" | "closed" | "withdrawn";
  title: string;
}
export interface TicketDetail {
  assurance: "visitor" | "signed_in" | "verified";
  closed_at: string | null;
  closed_by: string | null;
  conversation_id: string;
  created_at: string;
  /** A pseudonym. Null for a visitor, whoever signed in afterwards. */
  customer: string | null;
  details: {
    [k: string]: string;
  };
  /** False once retention has taken the conversation. */
  has_transcript: boolean;
  id: string;
  name: string;
  /** What staff wrote for the customer on closing it. */
  note: string | null;
  /** "R-" and seven digits. */
  reference: string;
  /** The words that asked for it, with secrets masked. */
  said: string;
  session_id: string;
  status: "open" | "closed" | "withdrawn";
  title: string;
}
export interface TicketPage {
  /** How many are open in all. */
  due: number;
  more: boolean;
  /** Up to 25. */
  tickets: TicketDetail[];
}
/** What the documents make of a question. */
export interface Trial {
  answer: string | null;
  citations: Citation[];
  /** For admins, where one of them wrote the answer. */
  curated: CuratedAnswer | null;
  passages: FoundPassage[];
  /** What the banker adds if the customer wants more. */
  rest: string;
}
