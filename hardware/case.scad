// A clip-on case, in millimetres. It has been rendered, but not printed: measure your parts first.
//   openscad -o case.stl -D 'board="pi5"' -D 'part="shell"' case.scad

board = "zero2w"; // [zero2w, pi5]
part = "all"; // [all, shell, lid, clip]
wall = 2;
fit = 0.3; // play between printed parts
cloth = 2; // the gap under the clip
under_board = board == "zero2w" ? 14 : 4; // a Zero has its PiSugar here
over_board = board == "zero2w" ? 22 : 32; // header, wires, and the parts on the lid
button_diameter = 7.2;
led_diameter = 3.2;

/* [Hidden] */
$fn = 40;
zero = board == "zero2w";
pcb = zero ? [30, 65] : [56, 85];
pcb_holes = zero ? [23, 58] : [49, 58];
post = 5;
inside = [pcb.x + 3, pcb.y + 2 * post + 6]; // the ends hold the posts and the camera cable's bend
outside = inside + 2 * [wall, wall];
depth = wall + under_board + 1.6 + over_board;
clip_screws = [[-5, inside.y / 2 - 4], [5, inside.y / 2 - 4]];
lens = [0, inside.y / 2 - 22];
m2_tight = 1.7;
m2_loose = 2.3;

module rounded(size, radius) offset(radius) square(size - 2 * [radius, radius], center = true);
module corners(size) for (x = [-1, 1], y = [-1, 1]) translate([x * size.x, y * size.y] / 2) children();
module at_posts() corners(inside - [post - 1, post - 1]) children();
module standoff(height, bore) linear_extrude(height) difference() {
    circle(d = post);
    circle(d = bore);
}

module shell() difference() {
    union() {
        linear_extrude(wall) rounded(outside, 4);
        linear_extrude(depth) difference() {
            rounded(outside, 4);
            rounded(inside, 2);
        }
        at_posts() standoff(depth, m2_tight);
        // A Zero rests on its battery; a Pi 5 is screwed down.
        if (!zero) translate([0, pcb.y / 2 - 3.5 - pcb_holes.y / 2]) corners(pcb_holes)
            standoff(wall + under_board, 2.2);
    }
    // The ports' side, from the battery's socket up to the board's. The header faces the other way.
    translate([-outside.x / 2 - 1, -pcb.y / 2 + 4, wall + 2])
        cube([wall + 2, pcb.y - 8, under_board + 5]);
    for (y = [-24:6:24]) translate([inside.x / 2 - 1, y - 1, depth - 16]) cube([wall + 2, 2, 11]);
    for (at = clip_screws) translate([at.x, at.y, -1]) cylinder(wall + 2, d = m2_loose);
}

// Face down, as it is printed.
module lid() {
    linear_extrude(wall) difference() {
        rounded(outside, 4);
        at_posts() circle(d = m2_loose);
        translate(lens) rounded([12, 12] + 2 * [fit, fit], 1);
        translate([-8, lens.y - 22]) circle(d = led_diameter);
        translate([8, lens.y - 22]) circle(d = 1.5); // microphone
        translate([0, lens.y - 30]) circle(d = button_diameter);
        for (x = [-6:3:6], y = [0:3:9]) translate([x, -inside.y / 2 + 6 + y]) circle(d = 1.8);
    }
    // Camera Module 3 has holes 21 by 12.5 apart, the lower pair level with the lens.
    translate(lens + [0, 6.25]) corners([21, 12.5]) standoff(wall + 4, m2_tight);
}

// On its side, so that the layers run along the spring.
module clip() {
    length = 0.7 * outside.y;
    width = 18;
    difference() {
        linear_extrude(width) {
            square([cloth + 2.4, 10]);
            translate([cloth, 0]) square([2.4, length]);
            translate([cloth / 2 + 1, length - 3]) circle(d = cloth + 2 - 2 * fit);
        }
        for (at = clip_screws) translate([-1, 5, width / 2 + at.x]) rotate([0, 90, 0])
            cylinder(cloth + 5, d = m2_tight);
    }
}

if (part == "shell" || part == "all") shell();
if (part == "lid" || part == "all") translate([outside.x + 14, 0]) lid();
if (part == "clip" || part == "all") translate([1.5 * outside.x + 28, -outside.y / 3]) clip();
