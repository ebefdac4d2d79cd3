"""A drop-in for rouge-chinese 1.0.3: the same numbers, bit for bit, in the same types.

    from rapidgram.compat.rouge_chinese import FilesRouge, Rouge

It is ``rapidgram.compat.rouge`` with Chinese sentence marks, and with one LCS of the two whole
texts as ``rouge-l``. Like the original it does not segment words: put spaces between them first.

The two originals overwrite each other's files when installed together. These two do not.
"""

from rapidgram.compat.rouge_chinese.rouge import FilesRouge, Rouge

__all__ = ["FilesRouge", "Rouge"]
__version__ = "1.0.3"
