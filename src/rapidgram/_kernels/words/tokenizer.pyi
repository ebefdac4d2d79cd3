from typing import final

@final
class Tokenizer:
    @property
    def folds_case(self) -> bool: ...

def named_tokenizer(name: str, lowercase: bool = False, rstrip: bool = True) -> Tokenizer: ...
