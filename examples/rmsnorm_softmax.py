"""How accurate must the norms, the softmax and the activation of a language model be?

This loads a model from Hugging Face, and puts quorad's units in the place of those three. For each
choice of format and accuracy it prints the model's perplexity on a text, beside the planner's
estimate of what one unit of each kind costs on an ECP5. The rest of the model stays in binary32.

Install what it needs with: pip install '.[torch]' transformers
"""

import argparse
import functools
import math
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from pydoc_data.topics import topics
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from transformers import AutoModelForCausalLM, AutoTokenizer
from units import COST_HEADING, cost

import quorad
import quorad.torch

CHOICES = ["binary16:faithful", "bfloat16:faithful", "bfloat16:4bits", "e5m2:faithful"]
LANES = 4
# The activations, by the names of their classes. GPT-2's approximates GELU with a tanh.
ACTIVATIONS = {
    **dict.fromkeys(["SiLU", "SiLUActivation"], "silu(x)"),
    **dict.fromkeys(["GELU", "GELUActivation"], "gelu(x)"),
    **dict.fromkeys(["NewGELUActivation", "GELUTanh"], "x*sigmoid(sqrt(8/pi)*(x + 0.044715*x^3))"),
    "ReLU": "relu(x)",
}
# The model takes this many tokens at once.
BATCH = 2048

Layer = Callable[[Tensor], Tensor]


class Hardware(TorchFunctionMode):
    """Stands in for a model's layers, with units of one format and accuracy.

    Attention calls softmax as a function, so this mode catches that call while it is entered.
    """

    def __init__(self, format: str, accuracy: str) -> None:
        self.options: dict[str, Any] = {
            "format": format,
            "accuracy": accuracy,
            "subnormals": "flush",
        }
        self.modules: dict[str, quorad.torch.Module] = {}

    def unit(self, **options: Any) -> Layer:  # noqa: ANN401
        """Generate a unit, unless another layer has asked for the same one."""
        if str(options) not in self.modules:
            unit = quorad.generate(lanes=LANES, target="ecp5", **self.options, **options)
            self.modules[str(options)] = quorad.torch.Module(unit)
        return self.modules[str(options)]

    def replacement(self, layer: Any) -> Layer | None:  # noqa: ANN401
        """Return what stands in for a norm or an activation. A norm keeps its gain and bias."""
        kind = type(layer).__name__
        if kind in ACTIVATIONS:
            return self.unit(function=ACTIVATIONS[kind])
        if isinstance(layer, torch.nn.LayerNorm):
            norm = self.unit(op="layernorm", row=layer.normalized_shape[-1], epsilon=layer.eps)
            gain, bias = layer.weight, layer.bias
        elif kind.endswith("RMSNorm") and hasattr(layer, "variance_epsilon"):
            norm = self.unit(op="rmsnorm", row=len(layer.weight), epsilon=layer.variance_epsilon)
            gain, bias = layer.weight, None
        else:
            return None
        return lambda x: norm(x) * (1 if gain is None else gain) + (0 if bias is None else bias)

    def __torch_function__(
        self,
        function: Callable[..., Any],
        types: object,
        arguments: Sequence[Any] = (),
        keywords: Mapping[str, Any] | None = None,
    ) -> Any:  # noqa: ANN401
        if function is torch.nn.functional.softmax and keywords and keywords["dim"] == -1:
            return self.unit(op="softmax", row=arguments[0].shape[-1])(arguments[0])
        return function(*arguments, **(keywords or {}))

    def run(self, model: torch.nn.Module, windows: Tensor) -> Tensor:
        """Return the model's logits, with these units inside it."""
        with ExitStack() as changes:
            for layer in model.modules():
                if replacement := self.replacement(layer):
                    hook = functools.partial(lambda run, _, given, __: run(given[0]), replacement)
                    changes.enter_context(layer.register_forward_hook(hook))
            changes.enter_context(self)
            logits: Tensor = model(windows, use_cache=False).logits
        found = {module.selection.op for module in self.modules.values()}
        if not {"softmax", "function"} <= found or not found & {"rmsnorm", "layernorm"}:
            sys.exit("error: this model has layers of other kinds: try distilbert/distilgpt2")
        return logits


def score(logits_of: Layer, windows: Tensor) -> tuple[float, Tensor]:
    """Return the perplexity of all but each window's first token, and the likeliest tokens."""
    losses, likeliest = [], []
    for batch in torch.split(windows, max(1, BATCH // windows.shape[1])):
        for logits, tokens in zip(logits_of(batch), batch, strict=True):
            losses.append(torch.nn.functional.cross_entropy(logits[:-1], tokens[1:]))
            likeliest.append(logits[:-1].argmax(-1))
    return math.exp(torch.stack(losses).mean()), torch.stack(likeliest)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    option = parser.add_argument
    option("--model", default="HuggingFaceTB/SmolLM2-135M", help="a name or a folder")
    option("--text", type=Path, help="a file; by default, Python's help on its execution model")
    option("--tokens", type=int, default=2048, help="the most tokens of the text to score")
    option("--context", type=int, default=128, help="the tokens in each window")
    option("choices", nargs="*", default=CHOICES, metavar="FORMAT:ACCURACY")
    arguments = parser.parse_args()
    if arguments.context < LANES or arguments.context % LANES:
        parser.error(f"--context takes a multiple of the {LANES} lanes, such as 128")
    if arguments.tokens < arguments.context:
        parser.error(f"--tokens must fill a window: give it at least {arguments.context}")
    if any(choice.count(":") != 1 for choice in arguments.choices):
        parser.error("a choice is a format and an accuracy, such as bfloat16:faithful")
    return arguments


@torch.no_grad()
def main() -> None:
    arguments = parse_arguments()
    text = arguments.text.read_text("utf-8") if arguments.text else topics["execmodel"]
    tokenizer = AutoTokenizer.from_pretrained(arguments.model)
    tokens = torch.tensor(tokenizer(text, verbose=False).input_ids[: arguments.tokens])
    if len(tokens) < arguments.context:
        sys.exit(f"error: the text has {len(tokens)} tokens, which is less than --context")
    windows = tokens.unfold(0, arguments.context, arguments.context)
    model = AutoModelForCausalLM.from_pretrained(
        arguments.model, dtype=torch.float32, attn_implementation="eager"
    )
    longest = getattr(model.config, "max_position_embeddings", arguments.context)
    if arguments.context > longest:
        sys.exit(f"error: this model takes a --context of at most {longest}")

    print(f"{arguments.model}, on {len(windows)} windows of {arguments.context} tokens")
    print(f"{f'units of {LANES} lanes':20}{COST_HEADING}  perplexity  same likeliest token")
    perplexity, expected = score(lambda batch: model(batch, use_cache=False).logits, windows)
    print(f"{'unchanged':{20 + len(COST_HEADING)}}{perplexity:12.3f}{1:9.1%}", flush=True)
    for choice in arguments.choices:
        hardware = Hardware(*choice.split(":"))
        perplexity, likeliest = score(functools.partial(hardware.run, model), windows)
        same = (likeliest == expected).double().mean()
        manifests = [module.unit.manifest for module in hardware.modules.values()]
        print(f"{choice:20}{cost(manifests)}{perplexity:12.3f}{same:9.1%}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except (OSError, quorad.Error) as error:
        sys.exit(f"error: {error}")
