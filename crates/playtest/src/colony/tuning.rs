//! The numbers that balance the search. One set serves all levels.

/// The share of parents that are chosen for a place that they reach.
pub(super) const EXPLORE: f64 = 0.25;
/// Of the other parents, the share chosen from all plans rather than from those of one length.
pub(super) const GREED: f64 = 0.3;
/// How often the plans of one length are those that lose too many lemmings.
pub(super) const FATAL_TIER: f64 = 0.4;
/// The score that a plan loses each time that it is a parent.
pub(super) const SINK: u32 = 50;
/// The steps spent on a parent and its children, over those spent on the parent alone.
pub(super) const BROOD_WORK: u64 = 6;
/// How often a new gene may take a skill that a later gene needs.
pub(super) const STEAL: f64 = 0.18;
/// Candidates for a reactive or blind gene, of which the pheromone picks one.
pub(super) const DRAWS: usize = 5;
/// How often the genes after a new one are kept.
pub(super) const KEEP_LATER: f64 = 0.93;
/// How often those of the same lemming are among them.
pub(super) const KEEP_OWN: f64 = 0.5;
/// How often a personal skill goes to all who pass, if the supply could be enough.
pub(super) const EVERYBODY: f64 = 0.25;
/// With more lemmings than this, one such child would take seconds to play.
pub(super) const LARGEST_CROWD_FOR_EVERYBODY: usize = 250;
/// How often a bridge gets up to three more skills at once.
pub(super) const CHAIN: f64 = 0.2;
/// How often an ant leads on after a guided gene.
pub(super) const LEAD_GUIDED: f64 = 0.7;
/// How often it does after any other change.
pub(super) const LEAD_OTHER: f64 = 0.3;
/// The share of ants that ignore the compass.
pub(super) const WILD_ANTS: f64 = 0.3;
/// The share of ants that think of one lemming rather than of the crowd.
pub(super) const PIONEER_ANTS: f64 = 0.45;
/// After n uses without gain, a trail is at 1 / (1 + n times this).
pub(super) const WEAR: f32 = 0.15;
/// The share of a trail's wear that a gain repairs.
pub(super) const DEPOSIT: f32 = 0.3;
/// The distance added for each skill that the rest of the route needs and the plan has spent.
pub(super) const MISSING_SKILL: u32 = 200;
/// The standard deviation of the logarithm of a skill's price between nests.
pub(super) const PRICE_SCATTER: f64 = 0.3;
/// The steps without a better score after which the least patient nest is replaced.
pub(super) const PATIENCE: u64 = 6_000_000;
