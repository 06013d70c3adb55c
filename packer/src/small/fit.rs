//! Fits the predictors' weights to the pack, by least squares reweighted to forgive outliers.
//!
//! Only `+ - * /` and square roots are used, in a fixed order, so every machine gets the same weights.

use rayon::prelude::*;
use tabor_formats::internal::pack::small::{
    ALPHA, BLUE, CLASSES, GREEN, NEIGHBOURS, RED, WEIGHT_BITS, Weights, class_kind, class_neighbours, coded_channels,
    neighbour,
};

use super::walk::{Coder, EncodeJob, Literal};

const ROUNDS: usize = 3;
/// A class with fewer samples keeps the first guess, which costs less to store.
const MIN_SAMPLES: usize = 100;
const MAX_SAMPLES: usize = 6000;
/// The pull towards the first guess, which settles weights that the samples say nothing about.
const RIDGE: f64 = 20.0;
/// The input that the bias multiplies; about as large as the others, so that the ridge treats it alike.
const BIAS_INPUT: f64 = 16.0;
const ONE: f64 = (1 << WEIGHT_BITS) as f64;

/// The neighbours, the bias, green's residual and red's residual.
const INPUTS: usize = NEIGHBOURS + 3;
type Vector = [f64; INPUTS];

/// The mean of the visible ones among the pixels to the left and above, or else the guess.
pub fn first_guess() -> Vec<[Weights; 4]> {
    let for_class = |class: usize| {
        let (west, north, guess) = class_neighbours(class as u8);
        let mut weights = Weights::default();
        let share = ONE as i8 / (i8::from(west) + i8::from(north)).max(1);
        weights.neighbours[neighbour::WEST] = share * i8::from(west);
        weights.neighbours[neighbour::NORTH] = share * i8::from(north);
        weights.neighbours[neighbour::GUESS] = share * i8::from(guess && !west && !north);
        let coded = coded_channels(class_kind(class as u8));
        std::array::from_fn(|channel| if coded.contains(&channel) { weights } else { Weights::default() })
    };
    (0..CLASSES).map(for_class).collect()
}

pub fn fit(jobs: &[EncodeJob], sample: &[usize], coder: &Coder) -> Vec<[Weights; 4]> {
    let literals_of = |&index: &usize| {
        let mut literals = Vec::new();
        // One vast image must not fill the memory with samples.
        let step = jobs[index].image.pixels.len().div_ceil(super::SAMPLE_PIXELS);
        let mut seen = 0;
        coder.walk(&jobs[index], &mut |literal: Literal| {
            if seen % step == 0 {
                literals.push(literal);
            }
            seen += 1;
        });
        literals
    };
    let sampled: Vec<Vec<Literal>> = sample.par_iter().map(literals_of).collect();
    let mut by_class: Vec<Vec<&Literal>> = vec![Vec::new(); CLASSES];
    for literal in sampled.iter().flatten() {
        by_class[usize::from(literal.class)].push(literal);
    }

    let mut weights = first_guess();
    weights.par_iter_mut().zip(by_class).enumerate().with_max_len(1).for_each(|(class, (weights, literals))| {
        if literals.len() >= MIN_SAMPLES {
            let literals: Vec<&Literal> =
                literals.iter().step_by(literals.len().div_ceil(MAX_SAMPLES)).copied().collect();
            fit_class(weights, coded_channels(class_kind(class as u8)), &literals);
        }
    });
    weights
}

fn fit_class(weights: &mut [Weights; 4], channels: &[usize], literals: &[&Literal]) {
    let mut residuals: Vec<[f64; 4]> = vec![[0.0; 4]; literals.len()];
    for &channel in channels {
        let is_tint = channel == RED || channel == BLUE;
        let level = |pixel: u32| {
            let pixel = pixel.to_le_bytes().map(f64::from);
            if is_tint { pixel[channel] - pixel[GREEN] } else { pixel[channel] }
        };
        let row = |(literal, residual): (&&Literal, &[f64; 4])| {
            let mut inputs = [BIAS_INPUT; INPUTS];
            inputs[..NEIGHBOURS].copy_from_slice(&literal.neighbours.map(level));
            inputs[NEIGHBOURS + 1..].copy_from_slice(&if channel == ALPHA {
                [0.0; 2]
            } else {
                [residual[GREEN], residual[RED]]
            });
            (inputs, level(literal.pixel))
        };
        let rows: Vec<(Vector, f64)> = literals.iter().zip(&residuals).map(row).collect();
        let prior = to_vector(weights[channel]);
        weights[channel] = to_weights((0..ROUNDS).fold(prior, |current, _| refit(&rows, &current, &prior)));
        let fitted = to_vector(weights[channel]);
        for (residual, (inputs, target)) in residuals.iter_mut().zip(&rows) {
            residual[channel] = f64::from((target - dot(inputs, &fitted)).round() as i32 as i8);
        }
    }
}

fn dot(a: &Vector, b: &Vector) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// One round of least squares, in which rows that `current` misses widely count for little.
fn refit(rows: &[(Vector, f64)], current: &Vector, prior: &Vector) -> Vector {
    let mut matrix: [Vector; INPUTS] =
        std::array::from_fn(|i| std::array::from_fn(|j| if i == j { RIDGE } else { 0.0 }));
    let mut right: Vector = prior.map(|weight| weight * RIDGE);
    for (inputs, target) in rows {
        let miss = 0.5 + (target - dot(inputs, current)).abs();
        let trust = 1.0 / (miss * miss.sqrt());
        for i in 0..INPUTS {
            let scaled = trust * inputs[i];
            right[i] += scaled * target;
            for (cell, input) in matrix[i].iter_mut().zip(inputs) {
                *cell += scaled * input;
            }
        }
    }
    // Gauss-Jordan. The matrix is positive definite, so it needs no pivoting.
    for pivot in 0..INPUTS {
        for row in (0..INPUTS).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / matrix[pivot][pivot];
            matrix[row] = std::array::from_fn(|column| matrix[row][column] - factor * matrix[pivot][column]);
            right[row] -= factor * right[pivot];
        }
    }
    std::array::from_fn(|i| right[i] / matrix[i][i])
}

fn to_vector(weights: Weights) -> Vector {
    let mut vector = [0.0; INPUTS];
    vector[..NEIGHBOURS].copy_from_slice(&weights.neighbours.map(|weight| f64::from(weight) / ONE));
    let rest = [f64::from(weights.bias) / BIAS_INPUT, f64::from(weights.green) / ONE, f64::from(weights.red) / ONE];
    vector[NEIGHBOURS..].copy_from_slice(&rest);
    vector
}

fn to_weights(vector: Vector) -> Weights {
    let [neighbours @ .., bias, green, red] = vector;
    // Rounding errors are carried on, so that flat colour is still predicted exactly.
    let mut error = 0.0;
    let neighbours = neighbours.map(|weight| {
        let rounded = (weight * ONE + error).round() as i8;
        error += weight * ONE - f64::from(rounded);
        rounded
    });
    let [bias, green, red] = [bias * BIAS_INPUT, green * ONE, red * ONE].map(|weight| weight.round() as i8);
    Weights { neighbours, bias, green, red }
}
