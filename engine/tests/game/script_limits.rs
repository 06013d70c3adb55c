//! The limits on scripts are counted, so they are the same on every machine and under the debugger.

use std::sync::Arc;

use tabor_engine::script::{Debugger, Tools};

use crate::scripts::{run, try_start};

/// What a handler of `"start"` says, and the state's hash. They are checked to be the same under the debugger.
fn outcome(body: &str) -> String {
    let script = format!("Engine.on('start', () => {{\n  {body}\n}});");
    let [plain, debugged] = [None, Some(Arc::new(Debugger::default()))].map(|debugger| {
        let mut running = try_start(&script, &[], Tools { debugger, watch: None }).unwrap();
        let said = run(&mut running, 1);
        (said, running.game().state.hash())
    });
    assert_eq!(plain, debugged, "{body}");
    plain.0
}

#[test]
fn work_that_hides_in_one_statement_is_stopped_at_the_same_round() {
    for (setup, work) in [
        ("const a = new Array(5e5).fill(0)", "a.indexOf(1)"),
        ("const a = Array.from({ length: 2e4 }, (_, i) => (i * 7919) % 1e4)", "a.slice().sort()"),
        ("const a = new Array(2 ** 32 - 1)", "a.join('')"),
        ("const a = new Array(1e5).fill(0)", "[...a]"),
        ("const a = new Array(1e5).fill(0)", "new Set(a)"),
        ("const a = 'x'.repeat(1 << 22), b = 'x'.repeat(1 << 22)", "a === b"),
        ("const a = 'x'.repeat(3000)", "/y/.test(a)"),
        ("const a = (1n << 400000n) + 1n; let b", "b = a * a"),
        ("const a = new Map(Array.from({ length: 1e5 }, (_, i) => [i, i]))", "[...a.keys()]"),
        ("const a = (b) => b.slice(1)", "a('xyz'), a('xyz'), a([1])"),
        ("let a", "a = new Uint8Array(1 << 25); a = null"),
    ] {
        let said =
            outcome(&format!("{setup}; for (Engine.state.n = 0; ; Engine.state.n++) try {{ {work}; }} finally {{}}"));
        assert!(said.starts_with("test/scripts/main.js:2: ") && said.contains("steps"), "{work}\n{said}");
    }
}

#[test]
fn ordinary_heavy_use_of_built_ins_is_not_stopped() {
    let body = "const seen = []; for (let i = 0; i < 10000; i++) if (!seen.includes(i)) seen.push(i);
        let text = ''; for (let i = 0; i < 50000; i++) text += i;
        while (seen.length > 1) seen.shift();
        Engine.log(seen[0], text.replace(/1/g, '').length > 0);";
    assert_eq!(outcome(body), "9999 true");
}

#[test]
fn calls_overflow_at_one_depth_however_they_are_made() {
    for function in [
        "const deeper = () => { depth++; deeper(); }",
        "const deeper = () => { depth++; [0].map(deeper); }; depth = 0",
        "const it = { get next() { depth++; return this.next; } }, deeper = () => it.next; depth = 1",
        "function* down() { depth++; yield* down(); } const deeper = () => [...down()]; depth = 1",
    ] {
        let said = outcome(&format!(
            "let depth = 0; {function}; try {{ deeper(); }} catch (error) {{ Engine.log(error.name, depth); }}"
        ));
        assert_eq!(said, "RangeError 4999", "{function}");
    }
}

#[test]
fn suspended_functions_do_not_count_towards_the_depth() {
    let body = "function* idle() { yield; yield 1; } const wait = async () => { await null; };
        const all = []; for (let i = 0; i < 6000; i++) { const it = idle(); it.next(); all.push(it, wait()); }
        Engine.log(all.length, all[0].next().value);";
    assert_eq!(outcome(body), "12000 1");
}

#[test]
fn counting_does_not_change_what_a_script_means() {
    let body = "var twice; function twice() { return 2; } class Ids extends Set {} let big = 2n; big **= 3n; big *= 2n; big++;
        const [first, ...rest] = new Ids([1, 2]), { a, ...more } = { a: 1, b: 2 }; for (const key in (0, more)) rest.push(key);
        Engine.log(twice(), String(big), first, rest, a, new Map().constructor === Map, [].map.name, 'a,b'.split(/,/));";
    assert_eq!(outcome(body), r#"2 17 1 [2,"b"] 1 true map ["a","b"]"#);
}

#[test]
fn a_call_that_is_given_to_map_pays_only_for_its_own_arguments() {
    let body = "const ids = Array.from({ length: 1600 }, () => Engine.find({ player: 1 })[0]); Engine.log(ids.map(Engine.get).length);";
    assert_eq!(outcome(body), "1600");
}

#[test]
fn a_thrown_null_is_not_taken_for_a_lack_of_memory() {
    assert!(outcome("throw null;").starts_with("test/scripts/main.js:2: null was thrown"));
}
