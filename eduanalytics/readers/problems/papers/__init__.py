"""Problems as people type them: in a text file, a Word document, a PDF or LaTeX."""
