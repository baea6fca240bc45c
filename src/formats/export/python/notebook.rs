//! What the PyTorch and Keras notebooks share, and Jupyter's file format.

use super::data::{self, Arrays};
use super::only_if;
use super::values::UNPACK;
use crate::formats::export::description::{Description, Inputs, Layer};
use crate::nn::{Activation, Loss};
use serde_json::json;

/// A Jupyter notebook of `text`, in which a line such as `# %% markdown` starts each cell. The kinds are
/// `markdown`, `code` and `folded`, which is code that is out of sight at first. A user's text is always
/// in the middle of a line, so it can start no cell.
pub fn notebook(text: &str) -> String {
    let cell = |(index, cell): (usize, &str)| {
        let (kind, source) = cell.split_once('\n').expect("a cell has a source");
        let (id, source) =
            (format!("cell-{index}"), Vec::from_iter(source.trim().split_inclusive('\n')));
        let metadata = match kind {
            // For Jupyter, and for Colab.
            "folded" => json!({ "jupyter": { "source_hidden": true }, "cellView": "form" }),
            _ => json!({}),
        };
        match kind {
            "markdown" => {
                json!({ "cell_type": kind, "id": id, "metadata": metadata, "source": source })
            }
            _ => json!({
                "cell_type": "code", "id": id, "metadata": metadata, "source": source,
                "execution_count": null, "outputs": [],
            }),
        }
    };
    let cells: Vec<_> =
        text.trim_start_matches("# %% ").split("\n# %% ").enumerate().map(cell).collect();
    let kernel = json!({ "name": "python3", "display_name": "Python 3", "language": "python" });
    let metadata = json!({ "kernelspec": kernel, "language_info": { "name": "python" } });
    json!({ "nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells }).to_string()
}

/// The cells about the data. `saved` defines the weights and the optimizer's state, and `features` is the
/// expression of the inputs.
pub fn data_cells(network: &Description, saved: &str, features: &str) -> String {
    let about = match network.inputs {
        Inputs::Points(_) => "`features` computes what the network is told about each point.",
        Inputs::Table { .. } => {
            "A text column has an input for each of its values. `features` fills the gaps and standardizes \
             the numbers. It uses the median, mean and spread of the training rows alone, so the other \
             rows stay a fair test."
        }
        Inputs::Images(_) => "Pixels go from 0 to 255. `features` scales them to go from 0 to 1.",
    };
    let targets = match network.task.loss {
        Loss::SoftmaxCrossEntropy => "y.astype(np.int64)  # the number of the class".into(),
        _ => format!("np.float32({})", data::targets(network)),
    };
    format!(
        include_str!("templates/notebook_data.py.in"),
        unpack = UNPACK,
        numbers = data::numbers(network, Arrays::Packed),
        saved = saved,
        about = about,
        names = data::names(network),
        features = features,
        targets = targets,
    )
}

/// The cells at the end, which need `outputs`, `report` and `train`. `differences` are the ways in which
/// this framework trains otherwise than the page, each with whether it applies.
pub fn last_cells(network: &Description, differences: &[(bool, &str)]) -> String {
    let settings = network.settings;
    let is_shuffled = settings.shuffle && network.batch_size < network.data.train.len();
    let has_dropout = network.layers.iter().any(|layer| matches!(layer, Layer::Dropout));
    let shared = [
        (
            is_shuffled || has_dropout || data::shift(network) > 0,
            "The random numbers are not the page's, so the scores will differ a little.",
        ),
        (
            settings.l1 > 0.0,
            "Under the L1 penalty, the page stops a weight at zero. Here it swings around zero.",
        ),
    ];
    let notes = shared.iter().chain(differences).filter(|(applies, _)| *applies);
    let training = match network.weighted_layers().all(|layer| layer.frozen) {
        true => "# Every layer is frozen, so there is nothing to train.".into(),
        false => format!(
            "for _ in range(5):\n    train(epochs={})\n    report()",
            data::epochs_per_report(network)
        ),
    };
    let is_table = matches!(network.inputs, Inputs::Table { .. });
    format!(
        include_str!("templates/notebook_end.py.in"),
        about_reading = only_if(
            is_table,
            " The folded cell reads rows as the table wrote them, gaps included."
        ),
        read = data::read(network) + if is_table { "\n\n# %% code\n" } else { "\n\n\n" },
        read_kind = if is_table { "folded\n# @title Reading the cells of a table" } else { "code" },
        predict = data::predict(network, "outputs"),
        example = data::example(network),
        and_classes = only_if(!network.task.target.is_number(), ", classify(rows)"),
        notes = notes.map(|(_, note)| format!("\n- {note}")).collect::<String>(),
        training = training,
    )
}

/// The frameworks' cross-entropies apply the last activation themselves, so their models end without it.
pub fn model_activation(
    network: &Description,
    index: usize,
    activation: Activation,
) -> Option<Activation> {
    let is_in_loss =
        index + 1 == network.layers.len() && network.task.loss != Loss::HalfSquaredError;
    (activation != Activation::Linear && !is_in_loss).then_some(activation)
}

pub fn about_model(network: &Description) -> String {
    let activation = network.task.activation.label().to_lowercase();
    only_if(
        network.task.loss != Loss::HalfSquaredError,
        format!(
            " The last layer gives plain sums, called logits. The loss applies the {activation} itself."
        ),
    )
}

/// What the frameworks' loss, an average over the outputs, must be multiplied by to give ours.
pub fn loss_factor(network: &Description) -> f64 {
    match network.task.loss {
        Loss::SoftmaxCrossEntropy => 1.0,
        Loss::SigmoidBinaryCrossEntropy => network.task.outputs as f64,
        Loss::HalfSquaredError => network.task.outputs as f64 / 2.0,
    }
}

pub fn about_loss(network: &Description) -> &'static str {
    match network.task.loss {
        _ if loss_factor(network) == 1.0 => "",
        Loss::HalfSquaredError => {
            " The page takes half the sum of the squared errors, where the usual loss takes their mean. \
             The factor on the loss makes the two equal."
        }
        _ => {
            " The page adds the losses of the outputs, where the usual loss takes their mean. The factor \
              on the loss makes the two equal."
        }
    }
}

/// [`data::quality`] of what the model gives.
pub fn quality(network: &Description, votes: &str) -> (&'static str, String) {
    let task = network.task;
    let ends_in_sigmoid =
        task.loss == Loss::HalfSquaredError && task.activation == Activation::Sigmoid;
    data::quality(network, votes, if ends_in_sigmoid { 0.5 } else { 0.0 })
}
