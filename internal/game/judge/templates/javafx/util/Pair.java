package javafx.util;

import java.util.AbstractMap;
import java.util.Objects;

/** The pair that LeetCode supplies, and that a JDK does not have. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
  private static final long serialVersionUID = 1;

  public Pair(K key, V value) {
    super(key, value);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Pair && super.equals(other);
  }

  /** Gives pairs of small numbers different hashes, which the inherited method does not. */
  @Override
  public int hashCode() {
    return 1021 * Objects.hashCode(getKey()) + Objects.hashCode(getValue());
  }
}
