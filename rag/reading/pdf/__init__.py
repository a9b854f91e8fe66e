"""PDF files, which hold only placed letters and lines: from those to headings, paragraphs and tables."""
