//! How to win from a position, against every defence.

mod json;
mod pages;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::game::GameRequest;
use super::session::Session;
use crate::control::{Control, check_cancelled};
use crate::game::Verdict;
use crate::notation::CellNames;
use crate::picture::{plan_picture, step_picture};
use crate::planner::{Certainty, Engine, Question};
use crate::platform::atomic_file::AtomicFile;
use crate::platform::clock::Deadline;
use crate::platform::disk;
use crate::problem::Result;
use crate::teaching::strategy::{English, Gap, Means, Strategy};

/// The form of a strategy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum StrategyFormat {
    /// Numbered steps in plain text.
    #[default]
    Text,
    /// The same with boards. A file gets pictures, in a folder beside it.
    Markdown,
    /// One picture with all the words and boards.
    Svg,
    /// The response itself.
    Json,
}

/// Asks how to win, or which moves hold a draw.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct StrategyRequest {
    /// The game.
    pub game: GameRequest,
    /// A larger plan is cut at this many steps.
    pub max_steps: NonZeroUsize,
    /// How long a search may take for the whole plan. It never bounds a solve.
    pub time_limit: Option<Duration>,
    /// The file to write, if any. It appears whole or not at all.
    pub out: Option<PathBuf>,
    /// The form of that file.
    pub format: StrategyFormat,
}

impl StrategyRequest {
    /// A request for up to 100 steps and no file, for which a search may take 10 seconds.
    pub fn new(game: GameRequest) -> Self {
        Self {
            game,
            max_steps: NonZeroUsize::new(100).expect("it is not zero"),
            time_limit: Some(Duration::from_secs(10)),
            out: None,
            format: StrategyFormat::Text,
        }
    }
}

/// A plan for the winner or, in a draw, what each move is worth.
#[derive(Debug, Clone)]
pub struct StrategyResponse {
    strategy: Strategy,
    engine: Engine,
    names: CellNames,
}

impl Session {
    /// Finds a small plan, and writes it to the request's file if it names one.
    pub fn strategy(
        &self,
        request: &StrategyRequest,
        control: &dyn Control,
    ) -> Result<StrategyResponse> {
        let game = request.game.game(self.rules())?;
        let file = request.out.as_deref().map(AtomicFile::create).transpose()?;
        let question = Question {
            game: Some(&game),
            ..Question::new(Deadline::after(request.time_limit), StrategyResponse::certainty)
        };
        let response = self.planner.ask(question, control, |adviser| {
            let engine = adviser.engine();
            let means = Means {
                oracle: adviser.oracle(),
                asks_freely: engine != Engine::Search,
                deadline: adviser.deadline,
                most_steps: request.max_steps.get(),
                cache_bytes: self.planner.batch_bytes(),
                control: adviser.control,
            };
            let strategy = Strategy::find(game.clone(), means)?;
            Ok(StrategyResponse {
                strategy,
                engine,
                names: request.game.setup.cell_names(game.rules()),
            })
        })?;
        if let Some((file, path)) = file.zip(request.out.as_deref()) {
            let text = match request.format {
                StrategyFormat::Markdown => response.markdown_with_pictures(path, control)?,
                format => response.render(format),
            };
            file.commit_with(text)?;
        }
        Ok(response)
    }
}

impl StrategyResponse {
    /// What is known of the position, for the side to move.
    pub fn verdict(&self) -> Verdict {
        self.strategy.verdict
    }

    /// Whether the plan needs more steps than the request allowed.
    pub fn is_cut(&self) -> bool {
        self.strategy.plan.missing(Gap::Size) > 0
    }

    /// Whether a search ran out of time before all was said.
    pub fn ran_out_of_time(&self) -> bool {
        self.strategy.ran_out_of_time
    }

    /// A document that needs no other file. So Markdown draws its boards as text.
    pub fn render(&self, format: StrategyFormat) -> String {
        match format {
            StrategyFormat::Text => pages::text(&self.english()),
            StrategyFormat::Markdown => pages::markdown(&self.english(), None),
            StrategyFormat::Svg => plan_picture(&self.english()),
            StrategyFormat::Json => serde_json::to_string(self).expect("it is plain data") + "\n",
        }
    }

    fn certainty(&self) -> Certainty {
        if self.ran_out_of_time() { Certainty::Open } else { Certainty::of([self.verdict()]) }
    }

    /// Saves the pictures for `plan.md` in `plan-pictures/`, and returns the page that shows them.
    fn markdown_with_pictures(&self, page: &Path, control: &dyn Control) -> Result<String> {
        let mut folder_name = page.file_stem().unwrap_or_default().to_owned();
        folder_name.push("-pictures");
        let folder = page.with_file_name(&folder_name);
        let english = self.english();
        for index in 0..self.strategy.plan.steps.len() {
            check_cancelled(control)?;
            disk::create_folder(&folder)?;
            let file = AtomicFile::create(&folder.join(pages::picture_name(index)))?;
            file.commit_with(step_picture(&english, index))?;
        }
        Ok(pages::markdown(&english, Some(&folder_name)))
    }

    fn english(&self) -> English<'_> {
        English { strategy: &self.strategy, names: self.names }
    }
}
