// A stand that holds a Raspberry Pi Camera Module over a dice tray, and a box for two arcade buttons.
// It has never been printed. Lengths are in mm. `python -m stand.make` checks it and redraws its files.
use <../assets/fonts/Nunito-Black.ttf>

show = "assembly"; // [assembly, print, view]

/* [What you have] */
camera = "module-3"; // [module-2, module-3, module-3-wide]
// Inside the rim: length and width
tray = [250, 180];
rim_height = 30;
// The thickness of the tray's sides and floor
tray_wall = 6;
// The side of the square wooden batten
batten = 20;
// 30 for snap-in arcade buttons, 28 for screw-in ones
button_hole = 30;
// How far a button and its plugs reach below the panel
button_depth = 55;
die = 16;

/* [Printing] */
wall = 3;
// Added to every hole
clearance = 0.4;

/* [Hidden] */
$fn = 48;
gap = 0.01;
screw = 3.5;
picture = [640, 480];
// Degrees across a 4:3 picture, from the makers' figures for the whole sensor.
angle = camera == "module-2" ? 62.2 : camera == "module-3" ? 53 : camera == "module-3-wide" ? 82.9 : undef;
assert(!is_undef(angle), "camera must be module-2, module-3 or module-3-wide");

// The lens is as low as it can be while it sees the whole rim, which set-up looks for, with some to spare.
outside = tray + 2 * [tray_wall, tray_wall];
seen_at_rim = 1.05 * max(outside.x, outside.y * picture.x / picture.y);
lens_above_floor = rim_height + seen_at_rim / 2 / tan(angle / 2);
lens_z = tray_wall + lens_above_floor;
die_pixels = die * picture.x / (2 * (lens_above_floor - die) * tan(angle / 2));
assert(die_pixels >= 28, "The dice would be too small to read. Use a smaller tray or larger dice.");

// The camera's board hangs by four M2 screws. Its lens lies between the two that are nearer the ribbon.
camera_holes = [for (x = [-10.5, 10.5], y = [0, -12.5]) [x, y]];
lens_length = 9;
standoff = 5;
arm = 5;
socket = batten + clearance + 2 * wall;
socket_depth = 40;
reach = outside.y / 2 + 4 + socket / 2;
head_top = lens_z + lens_length + standoff + arm;
batten_length = head_top - arm - wall;
box = [4 * button_hole + 20, button_hole + 40, button_depth + wall];
board = [outside.x + 40, outside.y + box.y + 90, 12];
board_front = -outside.y / 2 - box.y - 20;

echo(lens_above_floor = round(lens_above_floor), batten_length = round(batten_length), board = board,
     die_pixels = round(die_pixels));

module block(size) translate([-size.x / 2, -size.y / 2, 0]) cube(size);

module rounded(size, radius) linear_extrude(size.z) offset(radius)
    square([size.x - 2 * radius, size.y - 2 * radius], center = true);

module hole(diameter) cylinder(d = diameter + clearance, h = 200, center = true);

// The batten's place, from z = 0 upwards, and a hole at the back for the screw that holds it.
module batten_socket() {
    block([batten + clearance, batten + clearance, socket_depth + gap]);
    translate([0, 0, socket_depth / 2]) rotate([-90, 0, 0]) cylinder(d = screw + clearance, h = socket);
}

// Flush at the front, so that it stands close to the tray.
module foot() difference() {
    union() {
        translate([0, 12, 0]) rounded([socket + 50, socket + 24, wall + 1], 5);
        block([socket, socket, wall + socket_depth]);
        hull() {
            block([socket + 44, 2 * wall, wall]);
            block([socket, 2 * wall, socket_depth]);
        }
    }
    translate([0, 0, wall]) batten_socket();
    for (x = [-1, 1], y = [-8, socket / 2 + 16]) translate([x * (socket / 2 + 17), y, 0]) hole(screw);
}

// As printed, which is upside down. The lens is at the origin.
module head() difference() {
    width = max(socket, 33);
    union() {
        translate([0, (reach + socket / 2 - 18) / 2, 0]) rounded([width, reach + socket / 2 + 18, arm], 3);
        translate([0, reach, 0]) block([socket, socket, arm + socket_depth]);
        for (at = camera_holes) translate(at) cylinder(d = 4.4, h = arm + standoff);
        for (side = [-1, 1]) translate([side * (socket - wall) / 2, 0, 0]) hull() {
            translate([0, 20, 0]) block([wall, gap, arm]);
            translate([0, reach - socket / 2, 0]) block([wall, 1, arm + 22]);
        }
    }
    translate([0, reach, arm]) batten_socket();
    for (at = camera_holes) translate(at) hole(2);
    // The ribbon comes up through here, out of the picture, and goes down the back of the batten.
    translate([0, 24, -gap]) block([18, 5, arm + 1]);
}

button_places = [[-button_hole - 3, -7], [button_hole + 3, -7]];

module button_box() difference() {
    union() {
        rounded(box, 8);
        // Sloped, so that they print with no support when the box is upside down.
        hull() {
            block([box.x + 26, 16, wall]);
            block([box.x, 16, wall + 14]);
        }
    }
    translate([0, 0, -gap]) rounded(box - [2 * wall, 2 * wall, wall], 8 - wall);
    for (side = [-1, 1]) translate([side * (box.x / 2 + 7), 0, 0]) {
        hole(screw);
        translate([0, 0, wall]) cylinder(d = 8, h = 20);
    }
    for (n = [0, 1]) translate(button_places[n]) {
        hole(button_hole);
        translate([0, button_hole / 2 + 8, box.z - 1]) linear_extrude(2)
            text(["HOLD", "NEXT"][n], size = 10, font = "Nunito:style=Black", halign = "center", $fn = 12);
    }
    // The wires leave here.
    translate([box.x / 2 - 20, box.y / 2, -gap]) block([10, 4 * wall, 6]);
}

module print_plate() {
    translate([0, box.y / 2, box.z]) rotate([0, 180, 0]) button_box();
    translate([reach / 2, box.y + 25, 0]) rotate(90) head();
    translate([0, box.y + 50 + socket / 2, 0]) foot();
}

// In the view from the lens, the tray's floor is green, its rim blue, and everything else red.
module paint(colour, in_view = "red") color(show == "view" ? in_view : colour) children();

module assembly() {
    paint("burlywood") translate([0, board_front + board.y / 2, -board.z]) rounded(board, 8);
    paint("seagreen", "lime") block([tray.x, tray.y, tray_wall]);
    paint("sienna", "blue") linear_extrude(tray_wall + rim_height) difference() {
        square(outside, center = true);
        square(tray, center = true);
    }
    paint("hotpink") {
        translate([0, reach, 0]) foot();
        translate([0, 0, head_top]) rotate([0, 180, 0]) head();
    }
    paint("wheat") translate([0, reach, wall]) block([batten, batten, batten_length]);
    translate([0, -outside.y / 2 - 10 - box.y / 2, 0]) {
        paint("hotpink") button_box();
        for (n = [0, 1]) paint(["gold", "dodgerblue"][n]) translate([each button_places[n], box.z]) {
            cylinder(d = button_hole + 4, h = 3);
            cylinder(d = button_hole - 5, h = 8);
        }
    }
    // The camera, its ribbon and the Pi.
    paint("darkgreen") translate([0, -2.5, lens_z + lens_length - 1]) block([25, 24, 1]);
    paint("black") translate([0, 0, lens_z + 0.5]) block([10, 10, lens_length - 1]);
    paint("white") translate([-8, 0, 0]) {
        translate([0, 24, head_top]) cube([16, reach + socket / 2 - 23, 0.5]);
        translate([0, reach + socket / 2 + 1, 145]) cube([16, 0.5, head_top - 145]);
    }
    paint("darkgreen") translate([0, reach + batten / 2 + 8, 110]) rotate([90, 0, 0]) rounded([56, 85, 8], 3);
}

if (show == "print") print_plate();
else assembly();

if (show == "assembly") {
    color("ivory") translate([-30, 10, tray_wall]) rotate(25) block([die, die, die]);
    color("black") translate([-30, 10, tray_wall + die]) rotate(25)
        for (n = [-1 : 1]) translate([n, n, 0] * die / 4) cylinder(d = die / 5, h = 0.1);
    // The edges of what the camera sees.
    color("orange") for (x = [-1, 1], y = [-1, 1]) hull() {
        translate([0, 0, lens_z]) sphere(0.5, $fn = 8);
        translate([x * seen_at_rim / 2, y * seen_at_rim / 2 * picture.y / picture.x, tray_wall + rim_height])
            sphere(0.5, $fn = 8);
    }
}

// From the lens, OpenSCAD's camera has the real one's angle, which it takes from top to bottom.
$vpt = show == "view" ? [0, 0, 0] : [0, -15, lens_z / 2 - 40];
$vpr = show == "view" ? [0, 0, 0] : [63, 0, 38];
$vpd = show == "view" ? lens_z : 1330;
$vpf = show == "view" ? 2 * atan(tan(angle / 2) * picture.y / picture.x) : 22.5;
