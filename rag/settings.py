"""Settings for answers from documents."""

from pydantic import Field

from core.settings import EnvSettings


class DocumentSettings(EnvSettings):
    """Answers from documents."""

    document_model: str = "sentence-transformers/all-mpnet-base-v2"
    """The embedding model for documents: a hub name or a folder with MPNet weights or an ONNX export."""
    reranker_model: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    """The BERT cross-encoder that reranks passages: a hub name or a folder with `model.safetensors`."""
    answer_threshold: float = Field(0.5, ge=0, le=1)
    """Below this confidence the banker says that it doesn't know."""
    search_threads: int = Field(2, ge=1)
    """How many questions one process works on at once. Each keeps a core busy."""
