package dense

// The inner loops of dense. All numbers are below 2^62, and the limit below 2^63-1.

// firstSum returns the first k with a[k]+b[k] <= limit, or len(a).
func firstSum(a, b []uint64, limit uint64) int {
	k := 0
	for over := limit + 1; k+8 <= len(a); k += 8 {
		// A sum within the limit leaves the sign bit set.
		p, q := (*[8]uint64)(a[k:]), (*[8]uint64)(b[k:])
		if int64((p[0]+q[0]-over)|(p[1]+q[1]-over)|(p[2]+q[2]-over)|(p[3]+q[3]-over)|
			(p[4]+q[4]-over)|(p[5]+q[5]-over)|(p[6]+q[6]-over)|(p[7]+q[7]-over)) < 0 {
			break
		}
	}
	for k < len(a) && a[k]+b[k] > limit {
		k++
	}
	return k
}

// firstMax returns the first k with a[k] and b[k] both <= limit, or len(a).
func firstMax(a, b []uint64, limit uint64) int {
	k := 0
	for over := limit + 1; k+8 <= len(a); k += 8 {
		p, q := (*[8]uint64)(a[k:]), (*[8]uint64)(b[k:])
		if int64((p[0]-over)&(q[0]-over)|(p[1]-over)&(q[1]-over)|(p[2]-over)&(q[2]-over)|(p[3]-over)&(q[3]-over)|
			(p[4]-over)&(q[4]-over)|(p[5]-over)&(q[5]-over)|(p[6]-over)&(q[6]-over)|(p[7]-over)&(q[7]-over)) < 0 {
			break
		}
	}
	for k < len(a) && max(a[k], b[k]) > limit {
		k++
	}
	return k
}
