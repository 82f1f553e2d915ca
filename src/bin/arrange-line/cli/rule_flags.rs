//! The flags that name the rules. Each takes a list, but only `compare` accepts more than one value.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use arrange_line::api::{BoardSize, RulesRequest};
use arrange_line::{Keep, Rules, Vanish};
use clap::ArgAction::Set;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// Columns and rows, up to 64 cells [default: 3x3]
    #[arg(long, global = true, action = Set, value_delimiter = ',', value_name = "WxH")]
    board: Vec<BoardSize>,
    /// Marks in a row that win [default: 3]
    #[arg(long, global = true, action = Set, value_delimiter = ',', value_name = "K")]
    line: Vec<usize>,
    /// Marks that each side keeps, or `all` for ordinary tic-tac-toe [default: 3]
    #[arg(long, global = true, action = Set, value_delimiter = ',', value_name = "Q")]
    pub keep: Vec<Keep>,
    /// Marks that the whole board holds, in place of --keep; the oldest goes, whoever owns it
    #[arg(long, global = true, action = Set, value_delimiter = ',', value_name = "N")]
    #[arg(conflicts_with = "keep")]
    pub keep_total: Vec<usize>,
    /// When the oldest mark goes: after-place, before-place or after-check [default: after-place]
    #[arg(long, global = true, action = Set, value_delimiter = ',', value_name = "RULE")]
    vanish: Vec<Vanish>,
    /// Use a saved table, and take the rules from it
    #[arg(long, global = true, value_name = "FILE")]
    pub table: Option<PathBuf>,
}

impl RuleFlags {
    pub fn refuse_lists(&self) -> Result<()> {
        let lengths = [
            ("--board", self.board.len()),
            ("--line", self.line.len()),
            ("--keep", self.keep.len()),
            ("--keep-total", self.keep_total.len()),
            ("--vanish", self.vanish.len()),
        ];
        for (flag, values) in lengths {
            ensure!(values <= 1, "{flag} takes one value here; only `compare` takes a list");
        }
        Ok(())
    }

    /// Every combination of the flags' values. There is at least one.
    pub fn combinations(&self) -> Vec<RulesRequest> {
        let mut all = vec![RulesRequest::default()];
        multiply(&mut all, &self.board, |rules| &mut rules.board);
        multiply(&mut all, &self.line, |rules| &mut rules.line);
        multiply(&mut all, &self.keep, |rules| &mut rules.keep);
        multiply(&mut all, &self.keep_total, |rules| &mut rules.keep_total);
        multiply(&mut all, &self.vanish, |rules| &mut rules.vanish);
        all
    }

    /// The rules of a command that takes no lists.
    pub fn request(&self) -> RulesRequest {
        self.combinations()[0]
    }

    pub fn first_contradicting(&self, rules: &Rules) -> Option<String> {
        let named = self.request();
        let (width, height) = (rules.width(), rules.height());
        // Several keeps and totals can name one game, so it is the games that are compared.
        let mut limit = RulesRequest::default();
        (limit.keep, limit.keep_total) = (named.keep, named.keep_total);
        let limit_differs = limit.over(rules).ok().as_ref() != Some(rules);
        let board = named.board.filter(|&size| size != BoardSize { width, height });
        let line = named.line.filter(|&line| line != rules.line());
        let vanish =
            named.vanish.filter(|&vanish| vanish != rules.vanish() && rules.keep() != Keep::All);
        let contradictions = [
            board.map(|board| format!("--board {board}")),
            line.map(|line| format!("--line {line}")),
            named.keep.filter(|_| limit_differs).map(|keep| format!("--keep {keep}")),
            named.keep_total.filter(|_| limit_differs).map(|total| format!("--keep-total {total}")),
            vanish.map(|vanish| format!("--vanish {vanish}")),
        ];
        contradictions.into_iter().flatten().next()
    }
}

/// Puts a copy with each of the values in the place of every request, if there are any values.
fn multiply<T: Copy>(
    requests: &mut Vec<RulesRequest>,
    values: &[T],
    field: fn(&mut RulesRequest) -> &mut Option<T>,
) {
    if values.is_empty() {
        return;
    }
    for mut request in std::mem::take(requests) {
        for &value in values {
            *field(&mut request) = Some(value);
            requests.push(request);
        }
    }
}
