//! From values to features.

use icelet_model::tsetlin::{Booleaniser, Method};
use ndarray::{Array2, Array3, ArrayD, array};
use rand::Rng;

use crate::machines::seeded;

fn fit(method: &str, data: &ArrayD<f32>) -> Booleaniser {
    Booleaniser::fit(Some(&method.parse().unwrap()), data.view()).unwrap()
}

fn features(booleaniser: &Booleaniser, data: &ArrayD<f32>) -> Vec<Vec<u8>> {
    booleaniser.encode(data.view()).unwrap().iter().map(|beats| booleaniser.features_of(beats)).collect()
}

#[test]
fn each_method_puts_its_levels_where_it_says() {
    let data = array![[0.0], [1.0], [2.0], [3.0], [4.0], [5.0], [6.0], [100.0]].into_dyn();
    let levels = |levels| Booleaniser::Levels { levels };
    assert_eq!(fit("fixed:75, 3", &data), levels(array![[75.0, 3.0]]));
    assert_eq!(fit("even:3", &data), levels(array![[25.0, 50.0, 75.0]]));
    assert_eq!(fit("quantile:3", &data), levels(array![[1.0, 3.0, 5.0]]));
    assert_eq!(features(&fit("quantile:3", &data), &data).concat(), [0, 0, 1, 1, 3, 3, 7, 7]);
    assert_eq!(fit("quantile:1", &array![[0.0], [9.0], [9.0], [9.0]].into_dyn()), levels(array![[0.0]]));
}

#[test]
fn adaptive_thresholding_finds_a_mark_under_any_lighting() {
    let pixel = |(_, y, x): (usize, usize, usize)| 100.0 + x as f32 - if (y, x) == (3, 50) { 10.0 } else { 0.0 };
    let image = Array3::from_shape_fn((1, 8, 64), pixel).into_dyn();
    let mut expected = vec![u8::MAX; 64];
    expected[(3 * 64 + 50) / 8] ^= 1 << (50 % 8);
    assert_eq!(features(&fit("adaptive", &image), &image), [expected]);
}

#[test]
fn the_core_compares_as_the_host_does() {
    let mut random = seeded(1);
    let counts = Array2::from_shape_simple_fn((300, 5), || random.random_range(-2000..2000) as f32).into_dyn();
    let host = fit("even:7", &counts);
    let chip = host.clone().on_chip(true).unwrap();
    assert_eq!(chip.encode(counts.view()).unwrap()[0][0], counts[[0, 0]] as i64);
    for data in [&counts, &(&counts * 1000.0)] {
        assert_eq!(features(&chip, data), features(&host, data));
    }
    // Real values of unlike sizes differ only within a step of a level.
    let reals = &counts * &array![1e-6, 1e-3, 1.0, 1e3, 1e6] + array![0.0, 9.81, 1e5, 0.0, 0.0];
    let host = fit("even:7", &reals);
    let (on_host, on_chip) = (features(&host, &reals), features(&host.on_chip(false).unwrap(), &reals));
    assert!(on_host.iter().zip(on_chip).filter(|(host, chip)| *host != chip).count() <= 3);
}

#[test]
fn what_cannot_be_booleanised_is_named() {
    for text in ["", "fixed", "fixed:x", "even:0", "even:1.5", "quantile:999", "adaptive:4", "median"] {
        assert!(text.parse::<Method>().is_err(), "{text}");
    }
    let (given, data) = (Booleaniser::Given { features: 2 }, array![[0.0, 1.0], [1.0, 255.0]].into_dyn());
    assert!(given.encode(data.view()).unwrap_err().to_string().contains("input 1, value 1 is 255"));
    assert!(Booleaniser::Given { features: 3 }.encode(data.view()).unwrap_err().to_string().contains("takes 3 values"));
    assert!(
        Booleaniser::fit(Some(&"adaptive".parse().unwrap()), data.view())
            .unwrap_err()
            .to_string()
            .contains("needs images")
    );
    assert!(given.on_chip(true).is_err());
}
