# Prints an enemy's health at a wave, in Godot 3:
#   godot3-server --path . -s read_bundle.gd BUNDLE ENEMY WAVE
extends SceneTree


func _init() -> void:
	var words: PoolStringArray = OS.get_cmdline_args()
	var last: int = words.size() - 1
	if last < 4 or not ProjectSettings.load_resource_pack(words[last - 2]):
		printerr("Name a bundle that can be opened, an enemy and a wave.")
		quit(2)
		return
	var enemy: Dictionary = read_json("res://content/enemies.json")[words[last - 1]]
	var wave: float = float(words[last])
	print("%s has %s health at wave %s" % [enemy.name, number_of(enemy.max_health, wave), wave])
	quit()


func read_json(path: String) -> Dictionary:
	var file: File = File.new()
	return parse_json(file.get_as_text()) if file.open(path, File.READ) == OK else {}


# A field holds a number or a formula. Godot's Expression reads arithmetic the same way, except that
# it divides whole numbers without a remainder, so each number is given a decimal point.
func number_of(field, wave: float) -> float:
	if not field is String:
		return field
	var whole_numbers: RegEx = RegEx.new()
	whole_numbers.compile("(?<![\\w.])(\\d+)(?![\\w.])")
	var formula: Expression = Expression.new()
	if formula.parse(whole_numbers.sub(field, "$1.0", true), ["wave"]) != OK:
		push_error(formula.get_error_text())
		return NAN
	return formula.execute([wave])
