// Draws the tree, and moves over it. It grows to the right, and a node is level with its first
// child, so the search reads from the top down and both x and y can be searched in order.
/* global SOLUTION, PRUNED, palette, freshContext */
/* exported TreeView */

const ROW = 26;
const MARGIN = 28;
const FONT = 12;
const SMALLEST_LABELS = 0.55;

class TreeView {
    constructor(canvas, search) {
        Object.assign(this, {canvas, search, zoom: 1, left: MARGIN, top: MARGIN, now: 0});
        this.current = search.nodes[0];
        const context = canvas.getContext('2d');
        context.font = `${FONT}px system-ui, sans-serif`;
        const widths = new Map();
        this.columns = [];
        for (const {name, depth} of search.nodes) {
            if (!widths.has(name)) {
                widths.set(name, Math.min(context.measureText(name).width, 260));
            }
            this.columns[depth] = Math.max(this.columns[depth] || 0, widths.get(name) + 28);
        }
        let x = -this.columns[0];
        this.columns = this.columns.map((width) => x += width);
        this.width = x + 160;
        this.layOut();
    }

    layOut() {
        const {nodes} = this.search;
        this.shown = [];
        this.rows = 0;
        for (let i = 0; i < nodes.length; i += nodes[i].folded ? nodes[i].size : 1) {
            nodes[i].row = this.rows;
            this.shown.push(nodes[i]);
            this.rows += nodes[i].folded || !nodes[i].children.length ? 1 : 0;
        }
    }

    // A tall tree is squeezed more in height than in width, so that it keeps its shape.
    scaleX() {
        return Math.max(
            this.zoom, Math.min(1, (this.canvas.clientWidth - 2 * MARGIN) / this.width));
    }

    place(node) {
        return [
            this.left + this.columns[node.depth] * this.scaleX(),
            this.top + node.row * ROW * this.zoom
        ];
    }

    // The node itself, or the folded one that hides it.
    standIn(node) {
        let shown = node;
        for (let above = node.parent; above; above = above.parent) {
            shown = above.folded ? above : shown;
        }
        return shown;
    }

    fittingZoom() {
        const {clientWidth, clientHeight} = this.canvas;
        return Math.min(
            1, (clientWidth - 2 * MARGIN) / this.width,
            (clientHeight - 3 * MARGIN) / (this.rows * ROW));
    }

    fit() {
        Object.assign(this, {zoom: this.fittingZoom(), left: MARGIN, top: MARGIN});
    }

    zoomBy(factor, [x, y] = this.place(this.standIn(this.current))) {
        const [zoom, scaleX] = [this.zoom, this.scaleX()];
        this.zoom = Math.min(3, Math.max(this.fittingZoom() / 2, zoom * factor));
        this.left = x - (x - this.left) * this.scaleX() / scaleX;
        this.top = y - (y - this.top) * this.zoom / zoom;
    }

    follow(node, now) {
        Object.assign(this, {current: node, now});
        const [x, y] = this.place(this.standIn(node));
        const {clientWidth, clientHeight} = this.canvas;
        const before = node.parent ? Math.min(130, x - this.left + MARGIN) : MARGIN;
        const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
        this.left +=
            clamp(x, before, clientWidth - Math.min(170 * this.scaleX(), clientWidth / 2)) - x;
        const allInView = this.rows * ROW * this.zoom < clientHeight - 2 * MARGIN;
        this.top += clamp(y, MARGIN, allInView ? clientHeight : 0.65 * clientHeight) - y;
    }

    nodeAt(x, y) {
        let [best, least] = [null, 20];
        for (const node of this.shown) {
            const [nodeX, nodeY] = this.place(node);
            const distance = Math.hypot(nodeX - x, nodeY - y);
            if (distance < least) {
                [best, least] = [node, distance];
            }
        }
        return best;
    }

    traceEdge(path, node) {
        const [x, y] = this.place(node);
        const [fromX, fromY] = this.place(node.parent);
        path.moveTo(fromX, Math.max(fromY, -10));
        path.lineTo(fromX, Math.min(y, this.canvas.height));
        path.lineTo(x, Math.min(y, this.canvas.height));
    }

    traceMark(path, node, x, y) {
        const size = Math.max(5 * Math.min(this.zoom, 1.5), node.kind === SOLUTION ? 2.5 : 1);
        const lines = (...points) => points.forEach(
            ([dx, dy], i) => path[i ? 'lineTo' : 'moveTo'](x + dx * size, y + dy * size));
        if (node.folded) {
            lines([-1, 0], [2, -1.7], [2, 1.7]);
        } else if (node.kind === SOLUTION) {
            lines([-1.6, 0], [0, -1.6], [1.6, 0], [0, 1.6]);
        } else if (node.kind === PRUNED) {
            lines([-0.8, -0.8], [0.8, 0.8]);
            lines([0.8, -0.8], [-0.8, 0.8]);
        } else {
            path.moveTo(x + size, y);
            path.arc(x, y, size, 0, 2 * Math.PI);
        }
    }

    noteOf(node) {
        if (node.folded) {
            return `${node.size - 1} hidden, ${node.solutions} solved`;
        }
        const cut = !this.search.whole && node.index === this.search.nodes.length - 1;
        const plain = node.kind === SOLUTION ? 'solution' : cut ? '…' : 'dead end';
        return node.children.length ? '' : node.note || plain;
    }

    drawLabels(context, nodes, colours) {
        context.font = `${FONT * Math.min(this.zoom, 1.5)}px system-ui, sans-serif`;
        for (const node of nodes) {
            const [x, y] = this.place(node);
            context.globalAlpha = node.step <= this.now ? 1 : 0.55;
            if (node.parent) {
                const [fromX] = this.place(node.parent);
                context.fillStyle = colours.ink;
                context.fillText(
                    node.name, fromX + 11 * this.zoom, y - 5 * this.zoom,
                    x - fromX - 18 * this.zoom);
            }
            context.fillStyle = [colours.faint, colours.solution, colours.pruned][node.kind];
            context.fillText(this.noteOf(node), x + 14 * this.zoom, y + 4 * this.zoom);
        }
    }

    // Sorts what is in view into a few paths, for the past and the future. Of the nodes that fall
    // on one pixel only the first is kept, so the work is bounded by the screen.
    gather(width, height) {
        const layers =
            [0, 1].map(() => ({edges: new Path2D(), marks: [0, 1, 2].map(() => new Path2D())}));
        const [inView, lastY] = [[], []];
        for (const node of this.shown) {
            const [x, y] = this.place(node);
            const [fromX, fromY] = this.place(node.parent || node);
            const crowded = y - lastY[node.depth] < 2 && node.kind !== SOLUTION;
            if (y < -ROW || fromY > height + ROW || x < -300 || fromX > width || crowded ||
                (y > height + ROW && lastY[node.depth] > height + ROW)) {
                continue;
            }
            lastY[node.depth] = y;
            const layer = layers[node.step <= this.now ? 1 : 0];
            if (node.parent) {
                this.traceEdge(layer.edges, node);
            }
            this.traceMark(
                layer.marks[node.folded && node.solutions ? SOLUTION : node.kind], node, x, y);
            inView.push(node);
        }
        return {layers, inView};
    }

    draw() {
        const {clientWidth: width, clientHeight: height} = this.canvas;
        const context = freshContext(this.canvas, width, height);
        const colours = palette();
        const {layers, inView} = this.gather(width, height);
        const paint = (path, colour, lineWidth) => {
            Object.assign(context, {strokeStyle: colour, fillStyle: colour, lineWidth});
            context[lineWidth ? 'stroke' : 'fill'](path);
        };
        paint(layers[0].edges, colours.rule, 1);
        paint(layers[1].edges, colours.faint, 1);
        const current = this.standIn(this.current);
        const trail = new Path2D();
        for (let node = current; node.parent; node = node.parent) {
            this.traceEdge(trail, node);
        }
        paint(trail, colours.trail, 3);
        layers.forEach(({marks}, past) => {
            context.globalAlpha = past ? 1 : 0.45;
            paint(marks[0], colours.branch, 0);
            paint(marks[PRUNED], colours.pruned, Math.max(1, 2 * Math.min(this.zoom, 1)));
            paint(marks[SOLUTION], colours.solution, 0);
        });
        if (this.zoom >= SMALLEST_LABELS) {
            this.drawLabels(context, inView, colours);
        }
        const ring = new Path2D();
        ring.arc(...this.place(current), 11, 0, 2 * Math.PI);
        context.globalAlpha = 1;
        paint(ring, colours.trail, 2);
    }
}
