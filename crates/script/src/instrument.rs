//! Rewrites a module as a function that makes a new instance of it, and that counts its steps.
//!
//! QuickJS cannot do either: it runs a module once, and looks at its interrupt handler only every
//! 10,000 jumps, at a phase that earlier calls decide. Nothing moves to another line.

use tree_sitter::{Node, Parser, Tree, TreeCursor};

use crate::{ScriptError, Source};

const RESERVED_PREFIX: &str = "__skald";
const EXPORT: &str = "__skaldExport";
const STEP: &str = "__skaldStep()";
/// An `async` function would swallow its errors, and go on after the call.
const NOT_ASYNC: &str = r#"__skaldGuard.fail("a function cannot be async")"#;
/// Ends a `try` of ours inside one of the script's. Where stack and memory run out differs between
/// builds, so a script must not recover from that. It calls nothing, since no stack may be left.
const NOTE_FATAL: &str = "catch(__skaldError){if(!__skaldGuard.hasFailed&&\
    (__skaldError===null||__skaldGuard.fatal[__skaldError?.message])){\
    __skaldGuard.hasFailed=true;__skaldGuard.error=__skaldError}throw __skaldError}}";

/// A module's syntax.
pub(crate) struct Syntax<'a> {
    source: &'a Source,
    tree: Tree,
}

impl<'a> Syntax<'a> {
    /// Reads what it can of `source`, which must import nothing.
    pub(crate) fn parse(source: &'a Source) -> Result<Self, ScriptError> {
        let mut parser = Parser::new();
        let language = tree_sitter_javascript::LANGUAGE.into();
        parser.set_language(&language).map_err(|error| source.error(None, error))?;
        let tree = parser.parse(&*source.text, None);
        let tree = tree.ok_or_else(|| source.error(None, "it cannot be parsed"))?;
        let (root, imports) =
            (tree.root_node(), |node: &Node<'_>| node.child_by_field_name("source").is_some());
        if let Some(import) = root.children(&mut root.walk()).find(imports) {
            return Err(
                source.error(line(import), "a script has no imports. Bundle it into one file")
            );
        }
        Ok(Self { source, tree })
    }

    /// The text of `(step, guard) => defaultExport`, and the line of that export.
    pub(crate) fn instrument(&self) -> Result<(String, usize), ScriptError> {
        let text = "(function(__skaldStep,__skaldGuard){".to_owned();
        let mut writer = Writer { source: self.source, text, copied: 0, export: None };
        let mut cursor = self.tree.walk();
        // With what closes each. No recursion, since a bundle's expressions can be very deep.
        let mut open: Vec<(Node<'_>, String)> = Vec::new();
        let mut token_end = 0;
        'walk: loop {
            let parent = open.last().map(|(parent, _)| *parent);
            let closing = writer.enter(&cursor, parent)?;
            open.push((
                cursor.node(),
                writer.enter_power(cursor.node(), parent).to_owned() + closing,
            ));
            if cursor.goto_first_child() {
                continue;
            }
            // Without its semicolon, a statement's node may take in the comment that follows it.
            if !cursor.node().is_extra() && !cursor.node().byte_range().is_empty() {
                token_end = cursor.node().end_byte();
            }
            while let Some((_, closing)) = open.pop() {
                if !closing.is_empty() {
                    writer.insert(token_end, &closing);
                }
                if cursor.goto_next_sibling() {
                    continue 'walk;
                }
                cursor.goto_parent();
            }
            return writer.finish();
        }
    }
}

fn line(node: Node<'_>) -> Option<usize> {
    Some(node.start_position().row + 1)
}

struct Writer<'a> {
    source: &'a Source,
    text: String,
    /// How much of the source is dealt with.
    copied: usize,
    /// The variable that holds the default export, and the line that exports it.
    export: Option<(&'a str, usize)>,
}

impl<'a> Writer<'a> {
    fn insert(&mut self, at: usize, text: &str) {
        self.text.push_str(self.source.text.get(self.copied..at).unwrap_or_default());
        self.text.push_str(text);
        self.copied = self.copied.max(at);
    }

    fn replace(&mut self, node: Node<'_>, text: &str) {
        self.insert(node.start_byte(), text);
        self.text.extend(self.spelling(node).matches('\n'));
        self.copied = node.end_byte();
    }

    fn spelling(&self, node: Node<'_>) -> &'a str {
        self.source.text.get(node.byte_range()).unwrap_or_default()
    }

    /// Writes what goes before the node under `cursor`, and gives what goes after it.
    fn enter(
        &mut self,
        cursor: &TreeCursor<'_>,
        parent: Option<Node<'_>>,
    ) -> Result<&'static str, ScriptError> {
        let node = cursor.node();
        if node.is_error() || node.is_missing() {
            return Err(self.source.error(line(node), "Skald cannot read this syntax"));
        }
        let Some(parent) = parent else { return Ok("") };
        match (parent.kind(), node.kind()) {
            (_, "identifier") if self.spelling(node).starts_with(RESERVED_PREFIX) => {
                let message = format!("names that begin with {RESERVED_PREFIX} are Skald's");
                return Err(self.source.error(line(node), message));
            }
            (_, "hash_bang_line") | ("export_statement", "export") => self.replace(node, ";"),
            ("export_statement", "default") => {
                self.export = line(node).map(|line| (EXPORT, line));
                self.replace(node, &format!("const {EXPORT} ="));
            }
            ("export_statement", "export_clause") => self.export_list(node),
            ("export_statement", _) if cursor.field_name() == Some("declaration") => {
                return Ok(";");
            }
            _ if cursor.field_name() == Some("body") => return Ok(self.enter_body(node, parent)),
            _ => {}
        }
        Ok("")
    }

    /// Has `**` call `Math.pow`, since QuickJS would call the C library's, which differs between machines.
    fn enter_power(&mut self, node: Node<'_>, parent: Option<Node<'_>>) -> &'static str {
        let is_operator = |text| {
            node.child_by_field_name("operator").is_some_and(|operator| operator.kind() == text)
        };
        // A target is written twice, which must change nothing.
        let target = |node: Node<'_>| {
            let text = self.spelling(node.child_by_field_name("left")?);
            (!text.contains(['(', '+', '-', '=', '`', '/', '*', '\n'])).then_some(text)
        };
        match (node.kind(), parent.filter(|_| node.kind() == "**=").and_then(target)) {
            ("binary_expression", _) if is_operator("**") => {
                self.insert(node.start_byte(), " __skaldGuard.pow(");
                return ")";
            }
            ("augmented_assignment_expression", _)
                if is_operator("**=") && target(node).is_some() =>
            {
                return ")";
            }
            ("**", _) => self.replace(node, ","),
            ("**=", Some(target)) => self.replace(node, &format!("= __skaldGuard.pow({target},")),
            _ => {}
        }
        ""
    }

    /// `export { game as default }`, as bundlers write it.
    fn export_list(&mut self, list: Node<'_>) {
        for item in list.named_children(&mut list.walk()) {
            let field = |name| item.child_by_field_name(name).map(|node| self.spelling(node));
            if field("alias").is_some_and(|alias| alias.trim_matches(['"', '\'']) == "default") {
                self.export = field("name").zip(line(item));
            }
        }
        self.replace(list, "");
    }

    fn enter_body(&mut self, body: Node<'_>, owner: Node<'_>) -> &'static str {
        let start = body.start_byte();
        match owner.kind() {
            "for_statement" | "for_in_statement" | "while_statement" | "do_statement" => {
                self.insert(start, &format!("{{{STEP};"));
                "}"
            }
            "try_statement" | "catch_clause" => {
                self.insert(start, "{try");
                NOTE_FATAL
            }
            _ if is_function(owner) => {
                let is_async = owner.children(&mut owner.walk()).any(|part| part.kind() == "async");
                let first = if is_async { NOT_ASYNC } else { STEP };
                if body.kind() == "statement_block" {
                    self.insert(start + 1, &format!("{first};"));
                    return "";
                }
                self.insert(start, &format!("({first},"));
                ")"
            }
            _ => "",
        }
    }

    fn finish(mut self) -> Result<(String, usize), ScriptError> {
        let missing =
            "there is no default export. Write `export default { kind, start, commands, events }`";
        let (name, line) = self.export.ok_or_else(|| self.source.error(Some(1), missing))?;
        self.insert(self.source.text.len(), &format!("\n;return {name}}})"));
        Ok((self.text, line))
    }
}

fn is_function(node: Node<'_>) -> bool {
    node.kind().contains("function") || node.kind() == "method_definition"
}
