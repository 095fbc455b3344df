//! The designer's starting patterns, and their editor.

use egui::{Label, Response, RichText, Slider, StrokeKind, Ui};
use formicary_scene::Role;
use formicary_waves::shooter::Flight;
use formicary_waves::{Gene, Pattern, Settings, Value};

use crate::canvas::Figure;
use crate::shell::{colour, widgets};

/// An enemy's path, as wide as there is room.
pub fn path(ui: &mut Ui, flight: &Flight, role: Role, is_chosen: bool) -> Response {
    let response = ui.add(Figure::new(&flight.scene(role)).width(ui.available_width()).clickable());
    let rim = if is_chosen || response.hovered() { Role::Agent } else { Role::Grid };
    ui.painter().rect_stroke(response.rect, 4, (1.5, colour(ui, rim)), StrokeKind::Inside);
    response
}

/// A card for each pattern, which opens it in the editor.
pub fn gallery(ui: &mut Ui, settings: &Settings, edited: &mut Option<usize>) {
    for (row, patterns) in settings.patterns.chunks(3).enumerate() {
        ui.columns(3, |columns| {
            for (index, (ui, pattern)) in (3 * row..).zip(columns.iter_mut().zip(patterns)) {
                let Ok(flight) = Flight::try_from(&pattern.genes) else { continue };
                ui.spacing_mut().item_spacing.y = 2.0;
                let card = path(ui, &flight, Role::Series(index), *edited == Some(index));
                card.widget_info(|| {
                    egui::WidgetInfo::labeled(
                        egui::accesskit::Role::Button,
                        true,
                        format!("Edit {}", pattern.name),
                    )
                });
                if card.on_hover_text("Click to edit").clicked() {
                    *edited = Some(index).filter(|_| *edited != Some(index));
                }
                ui.vertical_centered(|ui| {
                    ui.add(Label::new(RichText::new(&pattern.name).small().weak()).truncate())
                });
            }
        });
    }
}

/// The genes of the pattern that is being `edited`. Says whether the settings changed.
pub fn editor(ui: &mut Ui, settings: &mut Settings, edited: &mut Option<usize>) -> bool {
    let Some(index) = *edited else { return false };
    let Settings { genes, patterns, .. } = settings;
    let before = patterns.clone();
    let pattern = &mut patterns[index];
    widgets::section(ui, "Edit a starting pattern");
    widgets::row(ui, "name", |ui| {
        ui.add(egui::TextEdit::singleline(&mut pattern.name).desired_width(142.0))
    });
    for gene in genes.iter().filter(|gene| !matches!(gene, Gene::Sequence { .. })) {
        edit_gene(ui, gene, &mut pattern.genes);
    }
    ui.checkbox(&mut pattern.pinned, "Pin it in every wave");
    ui.columns_const(|[steps, preview]| {
        for gene in genes.iter().filter(|gene| matches!(gene, Gene::Sequence { .. })) {
            edit_gene(steps, gene, &mut pattern.genes);
        }
        if let Ok(flight) = Flight::try_from(&pattern.genes) {
            path(preview, &flight, Role::Series(index), false);
        }
    });
    ui.horizontal(|ui| {
        if widgets::primary(ui, "Done").clicked() {
            *edited = None;
        }
        if ui.button("Duplicate").clicked() {
            let mut copy = patterns[index].clone();
            while patterns.iter().any(|pattern| pattern.name == copy.name) {
                copy.name.push('+');
            }
            patterns.insert(index + 1, copy);
            *edited = Some(index + 1);
        }
        if ui.add_enabled(patterns.len() > 1, egui::Button::new("Remove")).clicked() {
            patterns.remove(index);
            *edited = None;
        }
    });
    *patterns != before
}

fn edit_gene(ui: &mut Ui, gene: &Gene, pattern: &mut Pattern) {
    let (name, Some(mut value)) =
        (gene.name().replace('_', " "), pattern.get(gene.name()).cloned())
    else {
        return;
    };
    match (gene, &mut value) {
        (&Gene::Number { min, max, whole, .. }, Value::Number(number)) => {
            let slider = Slider::new(number, min..=max).clamping(egui::SliderClamping::Edits);
            widgets::row(ui, &name, |ui| ui.add(slider.fixed_decimals(if whole { 0 } else { 2 })));
        }
        (Gene::Choice { options, .. }, Value::Choice(taken)) => widgets::row(ui, &name, |ui| {
            for option in options.iter().rev() {
                ui.selectable_value(taken, option.clone(), option);
            }
        }),
        (Gene::Sequence { options, .. }, Value::Sequence(places)) => {
            let spacing = ui.spacing_mut();
            (spacing.item_spacing, spacing.button_padding, spacing.interact_size.y) =
                (egui::vec2(2.0, 2.0), egui::vec2(7.0, 1.0), 19.0);
            for taken in places {
                ui.horizontal(|ui| {
                    for option in options {
                        ui.selectable_value(
                            taken,
                            option.clone(),
                            RichText::new(option).size(12.5),
                        );
                    }
                });
            }
        }
        _ => {}
    }
    *pattern = std::mem::take(pattern).with(gene.name(), value);
}
