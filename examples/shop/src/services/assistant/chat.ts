export interface Message {
  role: 'user' | 'assistant' | 'tool';
  content: string;
  /** The tool that the model wants to be called. */
  tool?: 'list_products';
}

export interface Completion {
  message: Message;
}
