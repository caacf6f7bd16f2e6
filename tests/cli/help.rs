use crate::Desk;

#[test]
fn every_listed_command_explains_itself() {
    let desk = Desk::new();
    for parent in ["", "puzzle "] {
        let help = desk.ok(&format!("{parent}--help"));
        let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let commands: Vec<&str> =
            listed.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help").collect();
        assert!(commands.len() >= 5, "{help}");
        for command in commands {
            let help = desk.ok(&format!("{parent}{command} --help"));
            assert!(help.contains(&format!("Usage: rollatlas {parent}{command}")), "{help}");
        }
    }
}
