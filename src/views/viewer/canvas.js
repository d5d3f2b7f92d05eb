// What the two drawings share.
/* exported palette, freshContext */

function palette() {
    const style = getComputedStyle(document.documentElement);
    const names = [
        'ground', 'ink', 'faint', 'rule', 'branch', 'solution', 'pruned', 'trail', 'dark-square',
        'wall'
    ];
    return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
}

// An empty context that takes CSS pixels and is sharp on any screen.
function freshContext(canvas, width, height) {
    const ratio = window.devicePixelRatio;
    canvas.width = width * ratio;
    canvas.height = height * ratio;
    const context = canvas.getContext('2d');
    context.scale(ratio, ratio);
    context.lineCap = context.lineJoin = 'round';
    return context;
}
