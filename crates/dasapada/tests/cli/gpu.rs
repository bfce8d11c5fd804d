//! `--device gpu`, for which Mesa's software Vulkan will do.

use serde_json::Value;

use crate::Desk;

#[test]
fn a_campaign_moves_between_devices_with_the_same_losses() {
    let desk = Desk::new();
    let losses = |out: &str, devices: [&str; 2]| {
        desk.report(out, &format!("small.toml --games 16 --measured 1 --device {}", devices[0]));
        let report = desk
            .report(out, &format!("small.toml --games 32 --measured 1 --device {}", devices[1]));
        let figures = |losses: &Value| ["value", "policy"].map(|key| losses[key].as_f64().unwrap());
        report["training"]["losses"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(figures)
            .collect::<Vec<_>>()
    };
    let cpu = losses("cpu", ["cpu", "cpu"]);
    for devices in [["gpu", "cpu"], ["cpu", "gpu"]] {
        let found = losses(&devices.concat(), devices);
        assert!(
            found.len() == 4 && cpu.iter().zip(&found).all(|(a, b)| (a / b - 1.0).abs() < 1e-3),
            "{cpu:?} {found:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_an_adapter_only_the_cpu_trains() {
    let (desk, run) = (Desk::new(), "run small.toml --config light.toml --measured 1");
    let blind = |flags: &str| {
        let drivers = "export VK_ICD_FILENAMES=/missing __EGL_VENDOR_LIBRARY_FILENAMES=/missing";
        desk.shell(drivers, &format!("{run} {flags}"))
    };
    crate::assert_fails(
        &mut blind("--games 16 --device gpu"),
        "can't train on a GPU: none was found",
    );
    for games in ["--games 16", "--games 32"] {
        assert!(blind(games).output().unwrap().status.success());
    }
}
