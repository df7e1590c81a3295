//! A unit of exponentials or logarithms whose every result saturates, so that it needs no table.

use super::proof::{Evidence, Proof};
use super::untimed::Untimed;
use crate::build::{Circuit, one_of};
use crate::datapath::{Request, saturated_result};
use crate::spec::{Options, Role};
use crate::target::Device;
use itertools::{Itertools, iproduct};

impl Untimed {
    /// Returns `None` if any result depends on its operand.
    pub fn saturated(options: &Options) -> Option<Self> {
        let kinds = iproduct!(&options.formats, &options.ops).collect_vec();
        let results = kinds.iter().map(|&(&format, &op)| saturated_result(options, op, format));
        let results: Vec<_> = results.collect::<Option<_>>()?;

        let circuit = Circuit::new(Device::for_options(options));
        let request = Request::new(&circuit, options, &options.formats);
        let asked = iproduct!(&request.formats, &options.ops);
        let asked = asked.map(|(&format, &op)| format & request.asks(op, options));
        let width =
            options.formats.iter().map(|&format| options.result_format(format).width()).max()?;
        let y = one_of(asked.zip(results.into_iter().map(|y| circuit.constant(y, width))));
        circuit.output(Role::Y.name(), y.named("result"));

        let proofs = kinds.into_iter().map(|(&format, &op)| Proof {
            op,
            format,
            summary: "none; every result saturates, so y is constant".to_owned(),
            evidence: Evidence::Saturation,
            constant: true,
            steps: Vec::new(),
            conclusion: format!(
                "Every exact result is at one end of {} or beyond it. An `--out-format` with a sign \
                 and integer bits has room for the results.",
                options.result_format(format)
            ),
            error_bound_ulp: 0.0,
            relative_error_bound: options.accuracy.relative_error(),
            monotonic: true,
            saving: None,
            derived: None,
            design: None,
        });
        Some(Self::new(circuit.finish().pruned(), proofs.collect()))
    }
}
